#include "grading/diagnose/acne.h"

#include <tuple>

namespace lambert::grading {
namespace {

int brightness(const Rgba& pixel) { return pixel[0] + pixel[1] + pixel[2]; }

bool lies_between(const Rgba& a, const Rgba& b, const Rgba& actual, const Tolerance& tolerance) {
  Rgba low{};
  Rgba high{};
  for (int c = 0; c < 4; ++c) std::tie(low[c], high[c]) = std::minmax(a[c], b[c]);
  return tolerance.admits(low, high, actual);
}

/// Whether a neighbour could have lost as much light as this pixel did, and lost under half that.
bool is_speck(const Picture& lit, const Picture& shadowed, const Picture& actual, int x, int y) {
  const int lost = brightness(lit.at(x, y)) - brightness(actual.at(x, y));
  const auto was_spared = [&](int i, int j) {
    if (i < 0 || j < 0 || i >= lit.width || j >= lit.height) return false;
    const int full = brightness(lit.at(i, j));
    return 4 * (full - brightness(shadowed.at(i, j))) > 3 * lost &&
           2 * (full - brightness(actual.at(i, j))) < lost;
  };
  return was_spared(x - 1, y) || was_spared(x + 1, y) || was_spared(x, y - 1) ||
         was_spared(x, y + 1);
}

}  // namespace

bool may_be_acne(const Picture& lit, const Picture& actual, const Flags& wrong) {
  std::int64_t darker = 0;
  for (std::size_t i = 0; i < wrong.pixels.size(); ++i) {
    if (wrong.pixels[i] != 0 && brightness(actual.pixels[i]) < brightness(lit.pixels[i])) ++darker;
  }
  return 4 * darker > 3 * count_set(wrong);
}

bool clear_acne(const Picture& lit, const Picture& shadowed, const Picture& actual,
                const Tolerance& tolerance, Flags& wrong) {
  std::int64_t in_light = 0;
  std::int64_t darkened = 0;
  std::int64_t specks = 0;
  Flags left = wrong;
  for (int y = 0; y < lit.height; ++y) {
    for (int x = 0; x < lit.width; ++x) {
      in_light += brightness(lit.at(x, y)) > brightness(shadowed.at(x, y)) ? 1 : 0;
      if (wrong.at(x, y) == 0) continue;
      if (!lies_between(shadowed.at(x, y), lit.at(x, y), actual.at(x, y), tolerance)) continue;
      left.at(x, y) = 0;
      ++darkened;
      specks += is_speck(lit, shadowed, actual, x, y) ? 1 : 0;
    }
  }
  // A few dark pixels are more likely cracks, or a shadow's edge.
  if (50 * darkened < in_light || 5 * specks <= 2 * darkened) return false;
  wrong = std::move(left);
  return true;
}

}  // namespace lambert::grading
