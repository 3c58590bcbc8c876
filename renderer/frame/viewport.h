#pragma once

#include <algorithm>

#include "renderer/scene/layout.h"

namespace lambert {

/// Samples from (x0, y0) up to, but without, (x1, y1).
struct Rect {
  int x0, y0, x1, y1;

  int width() const { return x1 - x0; }
  int height() const { return y1 - y0; }
  bool empty() const { return x0 >= x1 || y0 >= y1; }
  Rect operator&(const Rect& other) const {
    return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1),
            std::min(y1, other.y1)};
  }
};

/// The most samples along a tile's side.
inline constexpr int tile_limit = 64;

/// A view in render space, on a grid of `antialias` × `antialias` samples a pixel. Sample (i, j) is
/// at exactly i across and j down, whatever `pixel_center` is.
struct Viewport {
  Viewport(const View& view, const Scene& scene, const Layout& layout, int samples_across);

  Rect area() const { return {0, 0, width, height}; }
  int tiles_across() const { return (width + tile_side - 1) / tile_side; }
  int tiles_down() const { return (height + tile_side - 1) / tile_side; }
  /// The tiles that some samples lie in.
  Rect tiles_of(const Rect& samples) const {
    return {samples.x0 / tile_side, samples.y0 / tile_side, (samples.x1 - 1) / tile_side + 1,
            (samples.y1 - 1) / tile_side + 1};
  }
  /// The samples within `margin` of a box of sample coordinates, which may be infinite.
  Rect samples_around(const Vec2& low, const Vec2& high, double margin) const;

  int antialias;
  int width;
  int height;
  int tile_side;  ///< A whole number of pixels.
  bool perspective;
  bool mirrored;  ///< The camera's axes are left-handed.

  // A sample's ray passes through x·right + y·down, where (x, y) = (sample − center) · step: one
  // unit ahead of the eye, or beside it in a parallel view. So its t is the depth.
  glm::vec3 eye;
  glm::vec3 right;
  glm::vec3 down;
  glm::vec3 forward;
  glm::vec2 center;
  glm::vec2 step;
  float near;
  float far;

  /// From render space to (i·w, j·w, depth, w), where w is the depth or, in a parallel view, 1.
  Mat4 projection;
};

}  // namespace lambert
