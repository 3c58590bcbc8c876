#include "grading/diagnose/develop.h"

#include <cmath>

#include "renderer/base/portable_math.h"

namespace lambert::grading {
namespace {

double bend(Curve curve, double linear) {
  if (curve == Curve::none) return linear;
  if (curve == Curve::srgb) return linear_to_srgb(linear);
  return linear > 0 ? power(linear, curve == Curve::power_2_2 ? 1 / 2.2 : 0.5) : 0;
}

/// A curve from 0 to 1, by the square root of its argument, in which each is nearly straight.
class CurveTable {
 public:
  explicit CurveTable(Curve curve) : curve_(curve) {
    for (int i = 0; i <= steps; ++i) {
      values_[i] = static_cast<float>(bend(curve, static_cast<double>(i * i) / (steps * steps)));
    }
  }

  float operator()(float linear) const {
    if (curve_ == Curve::none) return linear;
    if (linear < 0 || linear > 1) return static_cast<float>(bend(curve_, linear));
    return values_[static_cast<int>((2 * steps * std::sqrt(linear) + 1) / 2)];
  }

 private:
  static constexpr int steps = 1024;
  Curve curve_;
  std::array<float, steps + 1> values_{};
};

const CurveTable& table_of(Curve curve) {
  static const std::array tables{CurveTable(Curve::none), CurveTable(Curve::srgb),
                                 CurveTable(Curve::power_2_2), CurveTable(Curve::square_root)};
  return tables.at(static_cast<std::size_t>(curve));
}

}  // namespace

Picture develop(std::span<const Frame> exposures, const Tone& tone, const Control& control) {
  Picture picture(exposures.front().width, exposures.front().height);
  const CurveTable& curve = table_of(tone.curve);
  const float offset = tone.quantize == Quantize::round ? 0.5F : 0x1p-10F;
  const float low = tone.wraps ? -1e6F : 0;
  const float high = tone.wraps ? 1e6F : 1;

  const auto pixel_at = [&](std::size_t i) {
    Color sum(0);
    float covered = 0;
    for (const Frame& frame : exposures) {
      const float alpha =
          frame.color_channels == 4 ? static_cast<float>(frame.color[4 * i + 3]) / 255 : 1;
      // In this order, NaN gives `low`.
      for (int c = 0; c < 3; ++c) {
        sum[c] += alpha * std::min(std::max(low, frame.linear_color[3 * i + c]), high);
      }
      covered += alpha;
    }
    const Color mean = covered > 0 ? sum * (1 / covered) : sum;
    const auto byte = [](float level) {
      return static_cast<std::uint8_t>(static_cast<int>(level));
    };
    return premultiplied({byte(255 * curve(mean.r) + offset), byte(255 * curve(mean.g) + offset),
                          byte(255 * curve(mean.b) + offset),
                          byte(255 * covered / static_cast<float>(exposures.size()) + 0.5F)});
  };
  for_each_row(picture, control, [&](int y) {
    const std::size_t first = static_cast<std::size_t>(y) * picture.width;
    for (std::size_t i = first; i < first + picture.width; ++i) picture.pixels[i] = pixel_at(i);
  });
  return picture;
}

}  // namespace lambert::grading
