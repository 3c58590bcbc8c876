#pragma once

#include <span>

#include "renderer/frame/algorithm.h"
#include "renderer/raster/bins.h"
#include "renderer/raster/screen.h"

namespace lambert {

/// What the geometry stage made of one run of primitives.
struct Slice {
  Bins<ScreenTriangle> triangles;
  Bins<ScreenShape> shapes;
};

/// The Z-buffer itself: leaves in `tile.hits` the primitive that each sample sees.
void cover_tile(const ViewContext& context, std::span<const Slice> slices, Tile& tile);

}  // namespace lambert
