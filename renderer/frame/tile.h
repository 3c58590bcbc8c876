#pragma once

#include "renderer/base/batch.h"
#include "renderer/frame/viewport.h"

namespace lambert {

inline constexpr int block_side = 4;
inline constexpr int batch_side = 16;
inline constexpr int batches_per_tile = (tile_limit / batch_side) * (tile_limit / batch_side);

/// Where a sample is kept. A tile is 4×4 batches, a batch 4×4 blocks and a block 4×4 samples, each
/// row by row, so that the lanes of a vector are neighbours in the picture.
struct Slot {
  int batch;
  int index;
};

/// x and y count from the tile's corner.
constexpr Slot slot_at(unsigned x, unsigned y) {
  return {static_cast<int>((y >> 4) * 4 + (x >> 4)),
          static_cast<int>((y & 12) * 16 + (x & 12) * 4 + (y & 3) * 4 + (x & 3))};
}

/// Each sample's place in its batch.
struct BatchGrid {
  Column<std::int32_t> x;
  Column<std::int32_t> y;
};

inline constexpr BatchGrid batch_grid = [] {
  BatchGrid grid{};
  for (int y = 0; y < batch_side; ++y) {
    for (int x = 0; x < batch_side; ++x) {
      grid.x[slot_at(x, y).index] = x;
      grid.y[slot_at(x, y).index] = y;
    }
  }
  return grid;
}();

template <class T>
using PerBatch = std::array<T, batches_per_tile>;

/// One task's piece of the picture. Its arrays start unset.
struct Tile {
  Rect area;
  PerBatch<Hits> hits;
  PerBatch<Column3> color;        ///< Premultiplied by `alpha`.
  PerBatch<Column<float>> alpha;  ///< Only on a transparent background.
  PerBatch<Column3> normal;       ///< Only if the frame wants it.

  /// Empty for a batch beyond the picture's edge.
  Rect area_of(int batch) const {
    const int x = area.x0 + batch % 4 * batch_side;
    const int y = area.y0 + batch / 4 * batch_side;
    return Rect{x, y, x + batch_side, y + batch_side} & area;
  }
};

/// Calls `visit(batch)` for those within the picture.
template <class Visit>
void for_each_batch(const Tile& tile, Visit visit) {
  for (int batch = 0; batch < batches_per_tile; ++batch) {
    if (!tile.area_of(batch).empty()) visit(batch);
  }
}

}  // namespace lambert
