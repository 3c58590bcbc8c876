#include "cli/compare_flags.h"

#include <unistd.h>

#include "cli/input_file.h"
#include "cli/output_files.h"

namespace lambert::cli {

void KeyFlags::declare(Options& options, const std::string& key, const std::string& placeholder,
                       const std::string& help) {
  std::string flag = "--" + key;
  std::ranges::replace(flag, '_', '-');
  options.text(flag, placeholder, values_[key], help);
}

void KeyFlags::declare_scene_keys(Options& options) {
  declare(options, "renderer", "R", "Instead of the scene's");
  declare(options, "width", "W", "Instead of the scene's");
  declare(options, "height", "H", "Instead of the scene's");
  declare(options, "antialias", "N", "Instead of the scene's");
  declare(options, "shading", "S", "Instead of the scene's");
}

std::vector<Override> KeyFlags::given() const {
  std::vector<Override> settings;
  for (const auto& [key, value] : values_) {
    if (!value.empty()) settings.push_back({key, value});
  }
  return settings;
}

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

File open_file(const std::string& path, const Limits& limits) {
  const auto bytes = std::make_shared<const Buffer<char>>(read_input_file(path, limits.body_bytes));
  return {path == "-" ? "standard input" : path, {bytes->data(), bytes->size()}, bytes};
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

void print_output(std::string_view text) {
  OutputFiles files;
  files.write("-", text);
  files.commit();
}

}  // namespace lambert::cli
