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

/// How far to the side of the view's axis the samples of column `i` lie, and those of row `j`.
HWY_INLINE Float3 aside_for_column(const Viewport& view, Int i) {
  return Float3(view.right) * ((to_float(i) - view.center.x) * view.step.x);
}
HWY_INLINE Float3 aside_for_row(const Viewport& view, Int j) {
  return Float3(view.down) * ((to_float(j) - view.center.y) * view.step.y);
}

HWY_INLINE Ray camera_ray(const Viewport& view, const Float3& aside) {
  if (view.perspective) return {view.eye, view.forward + aside};
  return {view.eye + aside, view.forward};
}

HWY_INLINE Ray camera_ray(const Viewport& view, Int i, Int j) {
  return camera_ray(view, aside_for_column(view, i) + aside_for_row(view, j));
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
