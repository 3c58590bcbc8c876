#pragma once

#include <optional>
#include <string>

#include "cli/key_flags.h"
#include "grading/compare/options.h"
#include "grading/image/image_file.h"

namespace lambert::cli {

/// What compare and grade share.
struct CompareFlags {
  void declare(Options& options);
  grading::CompareOptions read(const Control& control) const;
  std::optional<grading::ImageFile> read_mask(const Limits& limits) const;

  KeyFlags keys;
  std::string mask;
};

}  // namespace lambert::cli
