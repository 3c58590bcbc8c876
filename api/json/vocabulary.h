#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The words and numbers that a scene's keys allow. The reader and the JSON Schema both use these.

namespace lambert {

// The square of a number between these, and the product of any two, still fit in a float.
inline constexpr double largest_number = 1e15;
inline constexpr double smallest_number = 1e-15;

struct Range {
  double min = -largest_number;
  double max = largest_number;

  bool holds(double number) const { return number >= min && number <= max; }
};

namespace allowed {

inline constexpr Range not_negative{.min = 0};
inline constexpr Range positive{.min = smallest_number};
inline constexpr Range share{0, 1};
inline constexpr Range angle{0, 180};
inline constexpr Range elevation{-90, 90};
inline constexpr Range fov{1e-6, 179.999};
inline constexpr Range far{smallest_number, 1e308};
inline constexpr Range from_zero{0, INT32_MAX};
inline constexpr Range from_one{1, INT32_MAX};
inline constexpr Range image_side{1, 32768};
inline constexpr Range antialias{1, 8};
inline constexpr Range bounces{0, 32};
inline constexpr Range patches{1, 500'000};
inline constexpr Range segments{3, 4096};
inline constexpr Range stroke_size{0.01, 256};

template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> words(const Text*... text) {
  return {text...};
}

// Each list is in the order of the enumerators that its words stand for.
inline constexpr auto scene_formats =
    words("json", "obj", "stl", "ply", "gltf", "glb", "nff", "test");
inline constexpr auto renderers = words("zbuffer", "raytrace", "radiosity");
inline constexpr auto shadings = words("phong", "flat", "gouraud");
inline constexpr auto culls = words("none", "back", "front");
inline constexpr auto handednesses = words("right", "left");
inline constexpr auto front_faces = words("ccw", "cw");
inline constexpr auto specular_models = words("phong", "blinn");
inline constexpr auto gammas = words("none", "srgb");
inline constexpr auto quantizations = words("round", "floor");
inline constexpr auto reflections = words("add", "blend");
inline constexpr auto interpolations = words("perspective", "affine", "scanline");
inline constexpr auto projections = words("perspective", "orthographic");
inline constexpr auto fov_axes = words("y", "x");
inline constexpr auto pose_maps = words("world_to_camera", "camera_to_world");
inline constexpr auto pose_axes = words("opencv", "opengl");
inline constexpr auto light_types = words("point", "directional", "spot");
inline constexpr auto filters = words("linear", "nearest");
inline constexpr auto wraps = words("repeat", "clamp", "mirror");
inline constexpr auto object_types = words("sphere", "plane", "box", "cylinder", "polygon", "mesh",
                                           "model", "lines", "points", "group");

}  // namespace allowed
}  // namespace lambert
