#include "api/request.h"

#include <array>

#include "api/wording.h"

namespace lambert {

std::optional<SceneFormat> scene_format_named(std::string_view word) {
  constexpr std::array names{"json", "obj", "stl", "ply", "gltf", "glb", "nff", "test"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equal_ignoring_case(word, names[i])) return static_cast<SceneFormat>(i);
  }
  return {};
}

std::optional<SceneFormat> scene_format_of_file(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return {};
  return scene_format_named(name.substr(dot + 1));
}

}  // namespace lambert
