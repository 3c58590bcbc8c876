// The test of a ray against a triangle.

#if defined(LAMBERT_TRACE_SHEARED_TRIANGLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_SHEARED_TRIANGLE_INL_H
#undef LAMBERT_TRACE_SHEARED_TRIANGLE_INL_H
#else
#define LAMBERT_TRACE_SHEARED_TRIANGLE_INL_H
#endif

#include "renderer/simd/gather-inl.h"
#include "renderer/trace/packet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// A triangle as a ray sees it, looking along z from the origin. The lanes may hold many rays and
/// one triangle, or one ray and many triangles.
///
/// A corner lands on the same spot for every triangle that shares it, and the sign of an edge's
/// test is never wrong for those spots, so no ray slips between neighbours.
class ShearedTriangle {
 public:
  HWY_INLINE ShearedTriangle(const ShearedRay& ray, const Corners& corners)
      : a_(shear(ray, corners[0])),
        b_(shear(ray, corners[1])),
        c_(shear(ray, corners[2])),
        u_(b_.x * c_.y - b_.y * c_.x),
        v_(c_.x * a_.y - c_.y * a_.x),
        w_(a_.x * b_.y - a_.y * b_.x) {}

  /// The ray passes all three edges on the same side.
  HWY_INLINE Mask within_edges() const { return clockwise() ^ (min(u_, v_, w_) < 0.0F); }
  /// An edge's test can round to zero for a ray in the triangle's plane, but far beside it.
  HWY_INLINE Mask within_box() const {
    return (max(min(a_.x, b_.x, c_.x), min(a_.y, b_.y, c_.y)) <= 0.0F) &
           (min(max(a_.x, b_.x, c_.x), max(a_.y, b_.y, c_.y)) >= 0.0F);
  }
  HWY_INLINE Mask within_reach(const ShearedRay& ray) const {
    return max(min(a_.z, b_.z, c_.z), 0.0F) <= min(max(a_.z, b_.z, c_.z), ray.reach);
  }
  /// As the ray sees the corners, if its heading mirrors nothing.
  HWY_INLINE Mask clockwise() const { return max(u_, v_, w_) > 0.0F; }

  /// From the plane, which is exact enough to leave a wide floor from just above it.
  HWY_INLINE Float z(const ShearedRay& ray, const Corners& corners) const {
    const Float3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Float z = dot(normal, corners[0] - ray.origin) /
                    (normal.x * ray.slope_x + normal.y * ray.slope_y + normal.z);
    return clamp(z, min(a_.z, b_.z, c_.z), max(a_.z, b_.z, c_.z));
  }

 private:
  HWY_INLINE static Float3 shear(const ShearedRay& ray, const Float3& corner) {
    const Float3 p = corner - ray.origin;
    return {p.x - ray.slope_x * p.z, p.y - ray.slope_y * p.z, p.z};
  }

  Float3 a_, b_, c_;
  Float u_, v_, w_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
