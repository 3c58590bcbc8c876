#pragma once

#include <optional>
#include <string>

#include "grading/compare/options.h"
#include "grading/compare/statistics.h"
#include "grading/compare/tolerance.h"
#include "grading/image/image_file.h"

namespace lambert::grading {

/// What makes one pixel bad.
struct Rules {
  Tolerance tolerance;
  int radius = 0;
  const Flags* mask = nullptr;  ///< Pixels where it is 0 are never bad.

  bool counts(int x, int y) const { return mask == nullptr || mask->at(x, y) != 0; }
};

/// `depth_steps` says that some depths came from a 16-bit PNG. Throws InputError for a tolerance
/// that makes no sense for this kind of image.
Rules rules_for(Kind kind, const CompareOptions& options, bool depth_steps, const Flags& mask);

/// The images are of one size.
template <class Pixel>
Flags find_bad_pixels(const Image<Pixel>& expected, const Image<Pixel>& actual, const Rules& rules,
                      const Control& control);

/// The unmasked pixels that are not background: for depths no hit, and for a picture the commonest
/// colour along its border.
template <class Pixel>
std::int64_t count_content(const Image<Pixel>& expected, const Flags* mask);

/// The most bad pixels that pass.
std::int64_t allowance(const CompareOptions& options, std::int64_t content);

struct Comparison {
  Kind kind = Kind::color;
  bool pass = false;
  std::string message{};  ///< Fit for a student: it gives away no value of the expected image.
  std::int64_t bad_pixels = 0;
  std::int64_t content_pixels = 0;
  std::int64_t allowed_bad_pixels = 0;
  double bad_fraction = 1;
  std::optional<Statistics> statistics{};  ///< None where the sizes differ.
};

Comparison judge(Kind kind, const CompareOptions& options, std::int64_t bad, std::int64_t content,
                 const Statistics& statistics);
/// The failed comparison of two images, if their sizes differ.
std::optional<Comparison> compare_sizes(Kind kind, int width, int height, const ImageFile& actual);

}  // namespace lambert::grading
