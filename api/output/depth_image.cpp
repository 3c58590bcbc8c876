#include "api/output/depth_image.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "api/json/mistakes.h"
#include "api/wording.h"

namespace lambert {
namespace {

constexpr float no_hit = std::numeric_limits<float>::infinity();
constexpr double deepest_step = 65535;

struct DepthSpan {
  float nearest = no_hit;
  float farthest = 0;
};

DepthSpan span_of_hits(const Frame& frame, const Control& control) {
  constexpr std::size_t grain = 65536;
  std::vector<DepthSpan> pieces(frame.depth.size() / grain + 1);
  parallel_ranges(frame.depth.size(), grain, control, [&](std::size_t begin, std::size_t end) {
    // No depth is negative, so their bits are in order, and the compiler can vectorise integers.
    constexpr auto no_hit_bits = std::bit_cast<std::int32_t>(no_hit);
    std::int32_t nearest = no_hit_bits;
    std::int32_t farthest = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const auto bits = std::bit_cast<std::int32_t>(frame.depth[i]);
      nearest = std::min(nearest, bits);
      farthest = std::max(farthest, bits * static_cast<int>(bits != no_hit_bits));
    }
    pieces[begin / grain] = {std::bit_cast<float>(nearest), std::bit_cast<float>(farthest)};
  });
  return {std::ranges::min(pieces, {}, &DepthSpan::nearest).nearest,
          std::ranges::max(pieces, {}, &DepthSpan::farthest).farthest};
}

/// The largest power of ten that keeps `depth` within 16 bits.
double largest_scale_for(double depth) {
  double scale = 1;
  while (depth * scale <= deepest_step && scale < 1e16) scale *= 10;
  while (depth * scale > deepest_step) scale /= 10;
  return scale;
}

}  // namespace

void require_depths_to_fit(const Frame& frame, const Control& control) {
  const DepthSpan span = span_of_hits(frame, control);
  if (span.nearest == no_hit) return;
  const double scale = largest_scale_for(span.farthest);
  const bool too_far = span.farthest * default_depth_scale >= deepest_step + 0.5;
  // A surface that runs up to the lens fits no scale, and is held to the first step.
  const bool too_near = span.nearest * default_depth_scale < 0.5 && span.nearest * scale >= 0.5;
  if (!too_far && !too_near) return;
  refuse(
      InputError::Kind::wrong, "/depth_scale",
      "a depth of " + number_text(too_far ? span.farthest : span.nearest) +
          " does not fit the 16 bits of depth.png at 1000 steps a unit; set \"depth_scale\" to " +
          number_text(scale) + ", or ask for depth.npy");
}

DerivedImage depth_image(const Frame& frame, double scale, const Control& control) {
  return {frame, control, [depth = frame.depth.data(), scale](std::size_t i) {
            const double step = std::clamp(depth[i] * scale + 0.5, 1.0, deepest_step);
            return grey16(static_cast<std::int32_t>(depth[i] == no_hit ? 0 : step));
          }};
}

DerivedImage depth_preview(const Frame& frame, const Control& control) {
  constexpr double darkest = 40;
  const DepthSpan span = span_of_hits(frame, control);
  // In perspective the grey follows 1/depth, or a floor's horizon would leave all the rest white.
  const bool inverse = frame.view.projection == Projection::perspective && span.nearest > 0;
  const auto nearness = [inverse](double depth) { return inverse ? 1 / depth : -depth; };
  const double nearest = nearness(span.nearest);
  const double spread = nearest - nearness(span.farthest);
  // A wall that faces the camera is white, whatever its rounding errors.
  const bool is_flat = span.farthest - span.nearest <= 1e-5 * span.farthest;
  const double slope = is_flat ? 0 : (255 - darkest) / spread;
  return {frame, control, [=, depth = frame.depth.data()](std::size_t i) {
            const double grey = 255.5 - slope * (nearest - nearness(depth[i]));
            return Grey8{static_cast<std::uint8_t>(depth[i] == no_hit ? 0 : grey)};
          }};
}

}  // namespace lambert
