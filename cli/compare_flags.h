#pragma once

#include <map>
#include <optional>
#include <string>

#include "cli/command.h"
#include "grading/compare/options.h"
#include "grading/image/image_file.h"

// What compare, grade and explain share.

namespace lambert::cli {

/// Flags that stand for keys, and are read and checked as the keys are.
class KeyFlags {
 public:
  /// `--max-bad-pixels` is for `max_bad_pixels`.
  void declare(Options& options, const std::string& key, const std::string& placeholder,
               const std::string& help);
  /// Those that change what a scene's picture is.
  void declare_scene_keys(Options& options);

  std::vector<Override> given() const;

 private:
  std::map<std::string, std::string> values_;
};

struct CompareFlags {
  void declare(Options& options);
  grading::CompareOptions read(const Control& control) const;
  std::optional<grading::ImageFile> read_mask(const Limits& limits) const;

  KeyFlags keys;
  std::string mask;
};

/// Throws UsageError if it cannot be read.
File open_file(const std::string& path, const Limits& limits);

bool output_is_terminal();
void print_output(std::string_view text);

}  // namespace lambert::cli
