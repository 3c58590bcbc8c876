#pragma once

#include <optional>
#include <string>

#include "grading/compare/compare.h"

namespace lambert::grading {

struct FilesToCompare {
  ImageFile expected;
  ImageFile actual;
  std::optional<ImageFile> mask{};
};

struct ComparedFiles {
  Comparison comparison;
  std::string differences{};  ///< A PNG, if one was asked for and the sizes agree.
};

/// Throws InputError if a file cannot be read, or the expected one has more than `max_pixels`.
ComparedFiles compare_files(const FilesToCompare& files, const CompareOptions& options,
                            bool with_differences, std::uint64_t max_pixels,
                            const Control& control);

/// Empty without a file. Throws InputError if it is of another size, or leaves nothing to compare.
Flags read_mask(const std::optional<ImageFile>& file, int width, int height,
                const Control& control);

/// The most memory that a comparison takes for each pixel, beside the files.
inline constexpr std::uint64_t bytes_per_compared_pixel = 26;

}  // namespace lambert::grading
