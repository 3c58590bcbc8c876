#pragma once

#include "renderer/frame/frame.h"
#include "renderer/frame/tile.h"
#include "renderer/world/world.h"

namespace lambert {

/// Fills a tile's part of whichever of depth, range, normal and the ids the frame has. The tile has
/// one sample a pixel.
void write_geometry(const World& world, const Viewport& view, const Tile& tile, Frame& frame);

}  // namespace lambert
