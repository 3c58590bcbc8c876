// Spheres, cylinders and planes, which every renderer draws exactly.

#if defined(LAMBERT_WORLD_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_WORLD_SHAPES_INL_H
#undef LAMBERT_WORLD_SHAPES_INL_H
#else
#define LAMBERT_WORLD_SHAPES_INL_H
#endif

#include "renderer/shading/texture-inl.h"
#include "renderer/simd/math-inl.h"
#include "renderer/simd/vector-inl.h"
#include "renderer/world/world.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// The ray keeps its t.
HWY_INLINE Ray into_own_space(const Placement& placement, const Ray& ray) {
  return {transform(placement.inverse, ray.origin - placement.origin),
          transform(placement.inverse, ray.direction)};
}

/// The faces that a ray may hit, from whether it meets their front.
HWY_INLINE Mask survives(Cull cull, Mask front) {
  if (cull == Cull::none) return every_lane(true);
  return cull == Cull::back ? front : !front;
}

/// In the shape's own space, and of any length.
HWY_INLINE Float3 outward_normal(const Body& body, const Float3& p, Int part) {
  if (body.kind == BodyKind::sphere) return p;
  if (body.kind == BodyKind::plane) return glm::vec3(0, 1, 0);
  const Float radius = sqrt(max(p.x * p.x + p.z * p.z, 1e-30F));
  const Float3 side(p.x, radius * (body.base_radius - body.top_radius), p.z);
  const Float3 cap(0.0F, select(equal(part, cylinder_top), Float(1.0F), -1.0F), 0.0F);
  return select(equal(part, cylinder_side), side, cap);
}

/// The same coordinates as the tessellated shapes have, in x and y.
HWY_INLINE Float3 natural_uv(const Body& body, const Float3& p, Int part) {
  if (body.kind == BodyKind::plane) return {body.uv_origin.x + p.x, body.uv_origin.y - p.z, 0.0F};
  const Float around = 0.5F + atan2_turns(p.x, p.z);
  if (body.kind == BodyKind::sphere) {
    return {around, 0.5F + 2.0F * atan2_turns(p.y, sqrt(p.x * p.x + p.z * p.z)), 0.0F};
  }
  const Mask top = equal(part, cylinder_top);
  const Float diameter = 2.0F * select(top, Float(body.top_radius), body.base_radius);
  const Float3 cap(0.5F + p.x / diameter, 0.5F + select(top, -p.z, p.z) / diameter, 0.0F);
  return select(equal(part, cylinder_side), Float3(around, p.y, 0.0F), cap);
}

struct Crossing {
  Mask found;
  Float distance;
  Int primitive;
};

/// The nearest place past `start` where each of the `active` rays meets an exact shape, leaving
/// out culled sides and holes.
Crossing cross_shape(const World& world, const Body& body, const Ray& ray, const Mask& active,
                     float start, Cull cull);

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
