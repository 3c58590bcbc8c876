// Where a new ray starts from a surface, so that it neither meets that surface again nor starts
// behind another.

#if defined(LAMBERT_TRACE_DEPARTURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_DEPARTURE_INL_H
#undef LAMBERT_TRACE_DEPARTURE_INL_H
#else
#define LAMBERT_TRACE_DEPARTURE_INL_H
#endif

#include "renderer/simd/vector-inl.h"
#include "renderer/world/surfaces.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// In a corner, the hit may be behind the other wall by as much as a tie, and a step along the
/// normal may go through it too. The way back along the incoming ray is known to be free, so the
/// normal is used only for what a grazing ray leaves of the lift.
HWY_INLINE Float3 step_back(const Rays& rays, const Surfaces& surfaces, int i) {
  const Float3 lift = load(surfaces.lift, i);
  const Float3 way_back = load(rays.origin, i) - load(surfaces.position, i);
  const Float share =
      clamp(3.0F * largest(abs(lift)) / largest(abs(way_back)), 4 * tie_margin, 0.5F);
  const Float3 step = way_back * share;
  const Float3 clear = step + lift * saturate(1.0F - dot(step, lift) / dot(lift, lift));
  if (surfaces.extra_lift > 0) [[unlikely]]
    return clear + normalize(lift) * Float(surfaces.extra_lift);
  return clear;
}

HWY_INLINE Float3 just_before(const Rays& rays, const Surfaces& surfaces, int i) {
  return load(surfaces.position, i) + step_back(rays, surfaces, i);
}

HWY_INLINE Float3 just_behind(const Rays& rays, const Surfaces& surfaces, int i) {
  return load(surfaces.position, i) - step_back(rays, surfaces, i);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
