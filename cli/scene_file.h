#pragma once

#include <string>
#include <vector>

#include "api/job.h"
#include "cli/options.h"

namespace lambert::cli {

/// The scene that a command is given: a file in any format, or standard input.
struct SceneFile {
  std::string path;
  std::string format;  ///< Without one, the extension decides; standard input is JSON.
  Limits limits;

  /// Declares the argument SCENE, `--format` and the limits.
  void declare(Options& options);

  /// The files that the scene names are found from its folder.
  Job read(const Control& control, std::vector<Override> overrides = {}) const;
};

}  // namespace lambert::cli
