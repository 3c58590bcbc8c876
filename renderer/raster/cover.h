#pragma once

#include <span>

#include "renderer/raster/slice.h"

namespace lambert {

/// The Z-buffer itself: leaves in `tile.hits` the primitive that each sample sees.
void cover_tile(const ViewContext& context, std::span<const Slice> slices, Tile& tile);

}  // namespace lambert
