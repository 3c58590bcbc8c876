#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "renderer/frame/viewport.h"
#include "renderer/world/body.h"

// What the Z-buffer's geometry stage hands to its tiles.

namespace lambert {

/// Corners snap to a grid finer than the samples, on which the edge tests are exact.
///
/// Coordinates stay within ±2²² steps, so an edge's two slopes add up to at most 2²⁴ steps, and its
/// function changes by less than 2³⁰ across a tile: 32-bit lanes suffice there.
struct SubsampleGrid {
  explicit SubsampleGrid(const Viewport& view)
      : bits(std::min(8, 21 - static_cast<int>(std::bit_width(
                                  static_cast<unsigned>(std::max(view.width, view.height) - 1))))),
        clip_band(static_cast<float>(1 << (22 - bits))) {}

  int bits;
  float clip_band;  ///< In samples: triangles are clipped to ± this, far outside the picture.

  /// A triangle within ± this needs no clipping. It is well inside `clip_band`, so that an edge
  /// which is drawn whole for one triangle is never cut for its neighbour.
  float guard_band() const { return 0.75F * clip_band; }
};

/// Its corners run clockwise on the screen.
struct ScreenTriangle {
  Rect box;
  std::array<std::int32_t, 3> x;  ///< In steps of the SubsampleGrid.
  std::array<std::int32_t, 3> y;
  /// The face's plane: what is linear on the screen is 1/depth, or in a parallel view the depth.
  float plane_at_box;
  float plane_per_x;
  float plane_per_y;
  float plane_min;
  float plane_max;
  std::int32_t primitive;
};

/// An exact shape, and the samples that might see it.
struct ScreenShape {
  Rect box;
  const Body* body;
};

}  // namespace lambert
