#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "renderer/base/buffer.h"
#include "renderer/frame/viewport.h"

namespace lambert {

/// Sorts items into their `tiles`, a Rect that counts in tiles.
///
/// An item that would touch many tiles goes into a grid of coarser cells instead, so that no item
/// takes more than a few entries however large it is.
template <class Item>
class Bins {
 public:
  Bins() = default;

  /// Every item's tiles must lie within the viewport, and not be none.
  Bins(Buffer<Item> items, const Viewport& view) : items_(std::move(items)) {
    if (items_.empty()) return;
    std::uint32_t cells = 0;
    for (int shift = 0; levels_.empty() || cells - levels_.back().first_cell > most_cells;
         shift += 2) {
      const int across = ((view.tiles_across() - 1) >> shift) + 1;
      levels_.push_back({shift, across, cells});
      cells += across * (((view.tiles_down() - 1) >> shift) + 1);
    }
    // A counting sort. Filling from the back leaves each cell's start behind, and keeps the order.
    starts_.resize(cells + 1);
    for (const Item& item : items_) for_each_cell(item.tiles, [&](auto cell) { ++starts_[cell]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::uint32_t i = items_.size(); i-- > 0;) {
      for_each_cell(items_[i].tiles, [&](auto cell) { entries_[--starts_[cell]] = i; });
    }
  }

  /// Calls `visit(item)` for those in one tile.
  template <class Visit>
  void for_each_in(const Rect& tile, Visit visit) const {
    for (const Level& level : levels_) {
      const std::uint32_t cell = level.cell(tile.x0 >> level.shift, tile.y0 >> level.shift);
      for (std::uint32_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry) {
        const Item& item = items_[entries_[entry]];
        if (level.shift == 0 || !(item.tiles & tile).empty()) visit(item);
      }
    }
  }

 private:
  static constexpr int most_cells = 16;

  struct Level {
    int shift;  ///< A cell is 2^shift tiles wide.
    int across;
    std::uint32_t first_cell;

    std::uint32_t cell(int x, int y) const { return first_cell + y * across + x; }
  };

  template <class Visit>
  void for_each_cell(const Rect& tiles, Visit visit) const {
    int left = tiles.x0;
    int top = tiles.y0;
    int right = tiles.x1 - 1;
    int bottom = tiles.y1 - 1;
    const Level* level = levels_.data();
    for (; (right - left + 1) * (bottom - top + 1) > most_cells; ++level) {
      left >>= 2;
      top >>= 2;
      right >>= 2;
      bottom >>= 2;
    }
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) visit(level->cell(x, y));
    }
  }

  Buffer<Item> items_;
  std::vector<Level> levels_;
  std::vector<std::uint32_t> starts_;
  Buffer<std::uint32_t> entries_;
};

}  // namespace lambert
