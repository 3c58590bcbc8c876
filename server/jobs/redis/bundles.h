#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/jobs/redis/client.h"
#include "server/jobs/store.h"

// Files in Redis. They go in and out in pieces, so that no command holds up the others for long.

namespace lambert::server::redis {

/// Files on their way in. Until a command of the script keeps them nobody sees them, and they
/// expire.
class Draft {
 public:
  /// `life` is the longest that may pass between two of its files.
  Draft(Client& client, std::string name, Seconds life = {});

  /// Whether that many bytes would be sent ahead of `keep`.
  static bool is_large(std::uint64_t bytes);

  void add(const FileView& file);
  /// Sends the rest along with the command that is to keep it. After Away it may be called again.
  Answer keep(const std::string& command, Arguments arguments);

 private:
  std::vector<Command> writes() const;

  Client& client_;
  const std::string name_;
  const Seconds life_;
  std::vector<std::string> names_and_sizes_;
  std::uint64_t size_ = 0;
  std::size_t piece_count_ = 0;
  Command unsent_;  ///< Numbers and pieces in turn.
  std::uint64_t unsent_bytes_ = 0;
};

/// The files of a list of bundles as the script describes them, or just the one of that name.
std::vector<StoredFile> open_bundles(const std::shared_ptr<Client>& client, const Answer& bundles,
                                     const std::optional<std::string>& name = {});

/// From the `files` of a job's description.
std::vector<std::string> names_of_files(std::string_view files);

}  // namespace lambert::server::redis
