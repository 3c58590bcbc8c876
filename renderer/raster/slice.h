#pragma once

#include "renderer/frame/algorithm.h"
#include "renderer/raster/bins.h"

namespace lambert {

/// Triangles of one body that touch the same tiles: `first + k` for each bit k of `members`.
struct TriangleGroup {
  Rect tiles;
  std::int32_t first;
  std::uint32_t members;
};

/// An exact shape, or a triangle that must be clipped.
struct LonePrimitive {
  Rect tiles;
  Rect box;
  const Body* body;
  std::int32_t primitive;
  float nearest = 0;  ///< No part of it is less deep.
};

/// A run of primitives, sorted into the tiles where they may cover a sample.
struct Slice {
  Bins<TriangleGroup> groups;
  Bins<LonePrimitive> lone;
};

Slice bin_primitives(const ViewContext& context, int first, int end);

}  // namespace lambert
