#pragma once

#include "renderer/frame/frame.h"
#include "renderer/frame/tile.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// Turns a tile's samples into its pixels of the frame's colour buffers: clamp, average, gamma,
/// quantise.
void write_color(const Conventions& conventions, int antialias, const Tile& tile, Frame& frame);

/// Asks for the tile's part of the picture to be brought into the cache while the tile is drawn.
/// Its short rows defeat the processor's own prefetching.
inline void prefetch_color(const Rect& area, int antialias, const Frame& frame) {
  if (frame.color.empty() || antialias > 1) return;
  const std::ptrdiff_t channels = frame.color_channels;
  for (std::ptrdiff_t y = area.y0; y < area.y1; ++y) {
    const std::uint8_t* row = &frame.color[y * frame.width * channels];
    for (std::ptrdiff_t x = area.x0 * channels; x < area.x1 * channels; x += 64)
      __builtin_prefetch(row + x, 1, 2);
  }
}

}  // namespace lambert
