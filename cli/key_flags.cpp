#include "cli/key_flags.h"

#include <algorithm>

namespace lambert::cli {

void KeyFlags::declare(Options& options, const std::string& key, const std::string& placeholder,
                       const std::string& help) {
  std::string flag = "--" + key;
  std::ranges::replace(flag, '_', '-');
  options.text(flag, placeholder, values_[key], help);
}

void KeyFlags::declare_scene_keys(Options& options) {
  declare(options, "renderer", "R", "zbuffer, raytrace or radiosity");
  declare(options, "width", "W", "In pixels");
  declare(options, "height", "H", "In pixels");
  declare(options, "antialias", "N", "N×N samples a pixel");
  declare(options, "shading", "S", "flat, gouraud or phong");
}

std::vector<Override> KeyFlags::given() const {
  std::vector<Override> settings;
  for (const auto& [key, value] : values_) {
    if (!value.empty()) settings.push_back({key, value});
  }
  return settings;
}

}  // namespace lambert::cli
