// The form factor from a point to a triangle with nothing in between.

#if defined(LAMBERT_RADIOSITY_FORM_FACTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_RADIOSITY_FORM_FACTOR_INL_H
#undef LAMBERT_RADIOSITY_FORM_FACTOR_INL_H
#else
#define LAMBERT_RADIOSITY_FORM_FACTOR_INL_H
#endif

#include <numbers>

#include "renderer/radiosity/emitters.h"
#include "renderer/simd/math-inl.h"
#include "renderer/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// One edge's term in Lambert's formula (Photometria, 1760): the angle that the edge spans, in
/// turns, times the tilt of the plane through it and the point.
HWY_INLINE Float edge_term(const Float3& normal, const Float3& from, const Float3& to) {
  const Float3 across = cross(from, to - from);
  const Float length = sqrt(dot(across, across));
  return atan2_turns(length, dot(from, to)) * dot(normal, across) / max(length, 1e-30F);
}

/// Sums the edges of the triangle's part above the horizon, and then the horizon's own.
HWY_INLINE Float exact_form_factor(const EmittingTriangle& triangle, const Float3& position,
                                   const Float3& normal) {
  Float sum = 0.0F;
  Float3 sets(0.0F);
  Float3 rises(0.0F);
  for (int k = 0; k < 3; ++k) {
    const Float3 from = triangle.corners[k] - position;
    const Float3 to = triangle.corners[(k + 1) % 3] - position;
    const Float from_height = dot(normal, from);
    const Float to_height = dot(normal, to);
    const Mask from_up = from_height > 0.0F;
    const Mask to_up = to_height > 0.0F;
    const Float3 horizon = mix(from, to, saturate(from_height / (from_height - to_height)));
    sum = sum + edge_term(normal, select(from_up, from, horizon), select(to_up, to, horizon));
    sets = select(from_up & (!to_up), horizon, sets);
    rises = select(to_up & (!from_up), horizon, rises);
  }
  return abs(sum + edge_term(normal, sets, rises));
}

/// Zero from behind the triangle.
HWY_INLINE Float form_factor(const EmittingTriangle& triangle, const Float3& position,
                             const Float3& normal, Mask lanes) {
  const auto& [a, b, c] = triangle.corners;
  const Float3 to_center = (a + b + c) / 3.0F - position;
  const Float ahead = -dot(to_center, triangle.normal);
  lanes &= ahead > 0.0F;
  if (none(lanes)) return 0.0F;

  // From afar it is cos·cos·area/(π·r²) within 0.1%, while Lambert's terms cancel down to noise.
  const Float r2 = dot(to_center, to_center);
  Float factor = max(dot(normal, to_center), 0.0F) / r2 * (ahead / r2) *
                 (triangle.area * std::numbers::inv_pi_v<float>);
  const Mask close = lanes & (r2 < 200 * (glm::dot(b - a, b - a) + glm::dot(c - a, c - a)));
  if (any(close)) factor = select(close, exact_form_factor(triangle, position, normal), factor);
  return select(lanes, factor, 0.0F);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
