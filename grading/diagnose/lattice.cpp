#include "grading/diagnose/lattice.h"

#include <cmath>
#include <cstring>
#include <vector>

#include "renderer/frame/viewport.h"

namespace lambert::grading {
namespace {

/// Enough to tell a mistake that explains most bad pixels from one that explains half.
constexpr int enough_flagged = 32;

Rect bounds_of(const Flags& flags) {
  Rect box{flags.width, flags.height, 0, 0};
  for (int y = 0; y < flags.height; ++y) {
    const std::uint8_t* const row = flags.row(y);
    const auto* first = static_cast<const std::uint8_t*>(std::memchr(row, 1, flags.width));
    if (first == nullptr) continue;
    const auto* last = static_cast<const std::uint8_t*>(memrchr(row, 1, flags.width));
    box = {std::min(box.x0, static_cast<int>(first - row)), std::min(box.y0, y),
           std::max(box.x1, static_cast<int>(last - row) + 1), y + 1};
  }
  return box;
}

struct Catch {
  Lattice lattice;
  int flagged;
};

/// Of the stride² ways to place a lattice in the box, the one with the most flagged pixels.
Catch best_placing(const Flags& flags, const Rect& box, int stride) {
  Catch best{.lattice = {}, .flagged = 0};
  const int width = box.width();
  std::vector<int> in_column(width);
  for (int top = box.y0; top < std::min(box.y0 + stride, box.y1); ++top) {
    std::ranges::fill(in_column, 0);
    for (int y = top; y < box.y1; y += stride) {
      std::ranges::transform(in_column, std::span(&flags.at(box.x0, y), width), in_column.begin(),
                             std::plus());
    }
    for (int phase = 0; phase < std::min(stride, width); ++phase) {
      int flagged = 0;
      for (int x = phase; x < width; x += stride) flagged += in_column[x];
      if (flagged <= best.flagged) continue;
      best = {{box.x0 + phase, top, stride, (width - phase - 1) / stride + 1,
               (box.y1 - top - 1) / stride + 1},
              flagged};
    }
  }
  return best;
}

}  // namespace

Lattice Lattice::around(const Flags& flags) {
  const Rect box = bounds_of(flags);
  const double samples = std::clamp(static_cast<double>(flags.pixels.size()) / 150, 768.0, 4096.0);
  const auto widest = static_cast<int>(std::ceil(std::sqrt(box.width() / samples * box.height())));
  Catch found = best_placing(flags, box, widest);
  if (found.flagged < enough_flagged && widest > 1) found = best_placing(flags, box, widest / 2);
  return found.lattice;
}

}  // namespace lambert::grading
