#include "grading/image/show.h"

#include <cmath>
#include <limits>

#include "api/output/png.h"
#include "grading/compare/tolerance.h"

namespace lambert::grading {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

template <class Pixel>
std::string png_of(const Image<Pixel>& image, const Control& control) {
  return encode_png({reinterpret_cast<const std::uint8_t*>(image.pixels.data()), image.width,
                     image.height, sizeof(Pixel)},
                    control);
}

Image<std::uint8_t> greys_of(const Picture& picture, const Control& control) {
  return converted(picture, control, [](const Rgba& pixel) { return luma(pixel); });
}

Image<std::uint8_t> greys_of(const DepthMap& depths, const Control& control) {
  double nearest = std::numeric_limits<double>::infinity();
  double farthest = -nearest;
  for (const double depth : depths.pixels) {
    if (!std::isfinite(depth)) continue;
    nearest = std::min(nearest, depth);
    farthest = std::max(farthest, depth);
  }
  const double fall = farthest > nearest ? 207 / (farthest - nearest) : 0;
  return converted(depths, control, [=](double depth) {
    return static_cast<std::uint8_t>(std::isfinite(depth) ? 255 - (depth - nearest) * fall : 0);
  });
}

}  // namespace

std::string show(const Picture& picture, const Control& control) {
  const auto straight = [](Rgba pixel) {
    const int alpha = pixel[3];
    for (int c = 0; c < 3 && alpha > 0 && alpha < 255; ++c) {
      pixel[c] = static_cast<std::uint8_t>((pixel[c] * 255 + alpha / 2) / alpha);
    }
    return pixel;
  };
  return png_of(converted(picture, control, straight), control);
}

std::string show(const DepthMap& depths, const Control& control) {
  return png_of(greys_of(depths, control), control);
}

std::string show(const Flags& flags, const Control& control) {
  const auto white = [](std::uint8_t flag) { return static_cast<std::uint8_t>(255 * flag); };
  return png_of(converted(flags, control, white), control);
}

template <class Pixel>
std::string show_differences(const Image<Pixel>& expected, const Image<Pixel>& actual,
                             const Flags& bad, const Control& control) {
  const Image<std::uint8_t> greys = greys_of(expected, control);
  Image<Rgb> shown(bad.width, bad.height);
  for_each_row(shown, control, [&](int y) {
    for (int x = 0; x < shown.width; ++x) {
      if (bad.at(x, y) == 0) {
        shown.at(x, y).fill(greys.at(x, y) / 3);
        continue;
      }
      const float mildness = 1 - severity(expected.at(x, y), actual.at(x, y));
      shown.at(x, y) = {255, static_cast<std::uint8_t>(220 * mildness), 0};
    }
  });
  return png_of(shown, control);
}

template std::string show_differences(const Picture&, const Picture&, const Flags&, const Control&);
template std::string show_differences(const DepthMap&, const DepthMap&, const Flags&,
                                      const Control&);

}  // namespace lambert::grading
