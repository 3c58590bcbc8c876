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

/// In a corner, the hit may be behind the other wall by as much as a tie. Going back along the
/// incoming ray comes out again, since that ray met nothing on its way.
HWY_INLINE Float3 step_back(const Rays& rays, const Surfaces& surfaces, int i) {
  return load(surfaces.lift, i) +
         (load(rays.origin, i) - load(surfaces.position, i)) * Float(4 * tie_margin);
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
