#include "cli/compare_flags.h"

#include "cli/input_file.h"

namespace lambert::cli {

void CompareFlags::declare(Options& options) {
  keys.declare(options, "tolerance", "N", "Levels that a channel may be off (2); for depth 0.1%");
  keys.declare(options, "radius", "N", "A pixel may match any neighbour this near (0)");
  keys.declare(options, "max_bad_fraction", "SHARE",
               "Of the pixels that are not background (0.001)");
  keys.declare(options, "max_bad_pixels", "N", "Instead of a fraction");
  keys.declare(options, "max_mean_error", "E", "In levels, or in scene units");
  keys.declare(options, "kind", "K", "color or depth, if the files do not tell");
  keys.declare(options, "depth_scale", "N", "Steps of a 16-bit PNG in one scene unit (1000)");
  options.text("--mask", "FILE", mask, "A picture that is black where pixels do not count");
}

grading::CompareOptions CompareFlags::read(const Control& control) const {
  grading::CompareOptions options;
  options.read(keys.given(), control);
  return options;
}

std::optional<grading::ImageFile> CompareFlags::read_mask(const Limits& limits) const {
  if (mask.empty()) return {};
  return grading::ImageFile(open_file(mask, limits));
}

}  // namespace lambert::cli
