// PPM, PGM, PFM, NPY and 16-bit PNG files, each compared with itself and with its mirror image.

#include <algorithm>

#include "grading/compare/compare_files.h"
#include "grading/image/show.h"
#include "tests/fuzz/fuzz.h"

void lambert::fuzz(std::string_view bytes) {
  const Control control;
  const grading::ImageFile file({"image", bytes});
  grading::compare_files({file, file}, {.radius = 1}, true, fuzz_limits.pixels, control);
  file.mask(control);
  if (!file.may_hold_depth()) return;

  const grading::DepthMap depths = file.depths(1000, control);
  grading::DepthMap turned = depths;
  std::ranges::reverse(turned.pixels);
  grading::show(depths, control);
  grading::measure(depths, turned, nullptr, control);
  grading::show_differences(depths, turned, grading::find_bad_pixels(depths, turned, {}, control),
                            control);
}
