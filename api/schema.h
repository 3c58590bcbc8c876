#pragma once

#include <string_view>

namespace lambert {

/// The JSON Schema (draft 2020-12) of a scene, as text.
std::string_view scene_schema();

}  // namespace lambert
