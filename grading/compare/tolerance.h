#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "grading/image/image.h"

// How far apart two pixels are, and whether that is too far.

namespace lambert::grading {

struct Tolerance {
  int levels = 2;        ///< In each channel of a colour.
  float share = 0.001F;  ///< Of a depth.
  // Where depths came from a 16-bit PNG: its step, and the depth that means "this far or farther".
  float step = 0;
  float ceiling = std::numeric_limits<float>::infinity();

  /// Whether `actual` is near enough to some value from `low` to `high`.
  bool admits(const Rgba& low, const Rgba& high, const Rgba& actual) const {
    int excess = 0;
    for (int c = 0; c < 4; ++c) {
      excess = std::max({excess, low[c] - actual[c], actual[c] - high[c]});
    }
    return excess <= levels;
  }

  /// NaN is near nothing, and no hit is near only no hit.
  bool admits(float low, float high, float actual) const {
    if (std::isinf(actual)) return actual == high;
    if (std::isinf(low)) return false;
    low = std::min(low, ceiling);
    actual = std::min(actual, ceiling);
    return actual >= low - (share * std::abs(low) + step) &&
           (std::isinf(high) || actual <= high + (share * std::abs(high) + step));
  }

  template <class Pixel>
  bool matches(const Pixel& expected, const Pixel& actual) const {
    return admits(expected, expected, actual);
  }
};

/// With the weights of Rec. 601.
inline std::uint8_t luma(const Rgba& pixel) {
  const std::uint32_t word = word_of(pixel);
  const std::uint16_t sum =
      77 * (word & 255) + 150 * (word >> 8 & 255) + 29 * (word >> 16 & 255) + 128;
  return static_cast<std::uint8_t>(sum >> 8);
}

/// The largest in any channel.
inline int difference(const Rgba& a, const Rgba& b) {
  int most = 0;
  for (int c = 0; c < 4; ++c) most = std::max(most, std::abs(a[c] - b[c]));
  return most;
}

/// From 0 for the same value to 1 for one that has nothing to do with it.
inline float severity(const Rgba& expected, const Rgba& actual) {
  return std::min(static_cast<float>(difference(expected, actual)) / 64, 1.0F);
}

inline float severity(float expected, float actual) {
  if (expected == actual) return 0;
  // In this order, NaN gives 1.
  return std::min(1.0F, 4 * std::abs((actual - expected) / expected));
}

}  // namespace lambert::grading
