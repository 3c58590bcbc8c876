#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/request.h"
#include "cli/options.h"

namespace lambert::cli {

/// Flags that stand for JSON keys, and are read and checked as the keys are.
class KeyFlags {
 public:
  /// `--max-bad-pixels` is for `max_bad_pixels`.
  void declare(Options& options, const std::string& key, const std::string& placeholder,
               const std::string& help);
  /// Those that change what a scene's picture is.
  void declare_scene_keys(Options& options);

  /// Empty unless its flag was given.
  std::string& operator[](const std::string& key) { return values_[key]; }
  std::vector<Override> given() const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace lambert::cli
