#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Scenes whose pictures are known without drawing them, and readers for what comes back.

namespace lambert::testing {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// A wall of that colour, 2 from a parallel camera, that fills the left half of a black picture.
/// `more` is further top-level members, each followed by a comma.
std::string flag_scene(Rgb color, const std::string& more = R"("width":32,"height":16,)");
/// The same view of `object`.
std::string flag_scene_of(const std::string& object,
                          const std::string& more = R"("width":32,"height":16,)");
/// The wall as a model, of 2 × `strips` triangles.
std::string wall_obj(int strips = 1);
/// The model that `asset` names, unlit and of that colour.
std::string unlit_model(const std::string& asset, Rgb color);
/// Whether a PNG is exactly that picture.
bool is_flag(std::string_view png, Rgb color, int width = 32, int height = 16);

/// A scene that takes far longer than any test waits.
std::string endless_scene();
/// A scene with that many views, of 32×16 pixels unless a query says otherwise.
std::string many_views_scene(int views);

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;

  Rgb at(int x, int y) const;
  bool operator==(const Picture&) const = default;
};

/// These throw if the file is damaged.
Picture decode_png(std::string_view png);
std::map<std::string, std::string> unzip(std::string_view archive);
/// The first number in an NPY file of float32.
float first_float(std::string_view npy);

/// A black square, of a thousandth of the size that it unpacks to.
std::string blank_png(int side);
/// For `Content-Encoding: deflate`.
std::string deflated(std::string_view bytes);

}  // namespace lambert::testing
