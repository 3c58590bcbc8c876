#pragma once

#include "grading/compare/compare.h"
#include "grading/diagnose/studio.h"

namespace lambert::grading {

/// The range of values that each pixel of a reference takes as its samples move by 1/64 pixel, and
/// as its new rays start a little farther from their surfaces. It is wide only where a ray all but
/// touches an edge, which a right program may see either way.
template <class Pixel>
class Leeway {
 public:
  Leeway() = default;
  /// It tries `steps` moves to each side, and as many offsets.
  Leeway(const Studio& studio, const Image<Pixel>& right, int steps, const Control& control)
      : low_(right), high_(right) {
    // Any straight edge near a sample crosses one of the two diagonals.
    for (int step = 1; step <= steps; ++step) {
      for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        widen(studio.draw_right<Pixel>(corner * (step / (64.0 * steps)), control), control);
      }
    }
    if (studio.scene().renderer != Renderer::raytrace || std::is_same_v<Pixel, float>) return;
    for (int step = 0; step < steps; ++step) {
      const double offset = studio.largest_ray_offset() / (1 << step);
      widen(studio.draw_with<Pixel>({.ray_lift = offset}, control), control);
      widen(studio.draw_with<Pixel>({.ray_start = offset}, control), control);
    }
  }

  /// Clears the bad pixels that are within it.
  void forgive(const Image<Pixel>& actual, const Tolerance& tolerance, Flags& bad,
               const Control& control) const {
    for_each_set(bad, control, [&](int x, int y) {
      if (tolerance.admits(low_.at(x, y), high_.at(x, y), actual.at(x, y))) bad.at(x, y) = 0;
    });
  }

 private:
  void widen(const Image<Pixel>& other, const Control& control) {
    for_each_row(other, control, [&](int y) { widen_row(other, y); });
  }

  void widen_row(const Image<Pixel>& moved, int y) {
    using Number = std::conditional_t<std::is_same_v<Pixel, Rgba>, std::uint8_t, float>;
    constexpr std::size_t per_pixel = std::is_same_v<Pixel, Rgba> ? 4 : 1;
    const std::size_t count = per_pixel * moved.width;
    const auto* const values = reinterpret_cast<const Number*>(moved.row(y));
    auto* const low = reinterpret_cast<Number*>(low_.row(y));
    auto* const high = reinterpret_cast<Number*>(high_.row(y));
    for (std::size_t i = 0; i < count; ++i) low[i] = std::min(low[i], values[i]);
    for (std::size_t i = 0; i < count; ++i) high[i] = std::max(high[i], values[i]);
  }

  Image<Pixel> low_;
  Image<Pixel> high_;
};

}  // namespace lambert::grading
