#include "api/request.h"

#include "api/json/vocabulary.h"
#include "api/wording.h"

namespace lambert {

std::optional<SceneFormat> scene_format_named(std::string_view word) {
  for (std::size_t i = 0; i < allowed::scene_formats.size(); ++i) {
    if (equal_ignoring_case(word, allowed::scene_formats[i])) return static_cast<SceneFormat>(i);
  }
  return {};
}

std::optional<SceneFormat> scene_format_of_file(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return {};
  return scene_format_named(name.substr(dot + 1));
}

}  // namespace lambert
