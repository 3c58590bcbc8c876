#pragma once

#include "renderer/frame/frame.h"
#include "renderer/frame/tile.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// Turns a tile's samples into its pixels of the frame's colour buffers: clamp, average, gamma,
/// quantise.
void write_color(const Conventions& conventions, int antialias, const Tile& tile, Frame& frame);

}  // namespace lambert
