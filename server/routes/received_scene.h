#pragma once

#include <string>
#include <vector>

#include "server/render/pipeline.h"
#include "server/routes/router.h"

namespace lambert::server {

/// What reading a scene has shown.
struct Inspection {
  Needs needs;
  std::uint64_t output_bytes = 0;
  std::vector<std::string> assets;
  std::vector<std::string> warnings;
  std::vector<std::string> outputs;
  std::size_t parts = 1;  ///< Into which it is cut as a stored job.
};

/// The scene in a request: its body or one part of its form, with the overrides of its query.
struct ReceivedScene {
  /// Reads the body. Throws Refusal.
  static ReceivedScene from(const Call& call);

  /// Reads the scene on a worker, and throws unless it is valid and fits this server's workers.
  Inspection inspect(const Call& call) const;

  Submission submission;
  Reservation memory;
};

}  // namespace lambert::server
