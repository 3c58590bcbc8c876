// The ray through a sample.

#if defined(LAMBERT_FRAME_CAMERA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_FRAME_CAMERA_INL_H
#undef LAMBERT_FRAME_CAMERA_INL_H
#else
#define LAMBERT_FRAME_CAMERA_INL_H
#endif

#include "renderer/frame/viewport.h"
#include "renderer/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

HWY_INLINE Ray camera_ray(const Viewport& view, Int i, Int j) {
  const Float x = (to_float(i) - view.center.x) * view.step.x;
  const Float y = (to_float(j) - view.center.y) * view.step.y;
  const Float3 aside = Float3(view.right) * x + Float3(view.down) * y;
  if (view.perspective) return {view.eye, view.forward + aside};
  return {view.eye + aside, view.forward};
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
