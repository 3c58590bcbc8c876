// Where a ray crosses a sphere, a cylinder or a plane.

#if defined(LAMBERT_WORLD_CROSSINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_WORLD_CROSSINGS_INL_H
#undef LAMBERT_WORLD_CROSSINGS_INL_H
#else
#define LAMBERT_WORLD_CROSSINGS_INL_H
#endif

#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

// Each of these calls `offer(lanes, t, front, part)` for every crossing of a ray in the shape's own
// space. The round shapes start from the ray's point nearest their centre, where the textbook
// discriminant would lose all its digits for a distant ray (Haines et al., "Precision Improvements
// for Ray/Sphere Intersection", 2019).

template <class Offer>
HWY_INLINE void cross_plane(const Ray& ray, Offer offer) {
  offer(every_lane(true), -ray.origin.y / ray.direction.y, ray.direction.y < 0.0F, cylinder_side);
}

template <class Offer>
HWY_INLINE void cross_sphere(const Ray& ray, Offer offer) {
  const Float per_length_squared = 1.0F / dot(ray.direction, ray.direction);
  const Float middle = -dot(ray.origin, ray.direction) * per_length_squared;
  const Float3 nearest = point_at(ray, middle);
  const Float room = 1.0F - dot(nearest, nearest);
  const Mask meets = room >= 0.0F;
  if (none(meets)) return;
  const Float half_chord = sqrt(room * per_length_squared);
  offer(meets, middle - half_chord, every_lane(true), cylinder_side);
  offer(meets, middle + half_chord, every_lane(false), cylinder_side);
}

struct Cone {
  Float base_radius;
  Float top_radius;
  bool caps;
};

template <class Offer>
HWY_INLINE void cross_cylinder(const Cone& cone, const Ray& ray, Offer offer) {
  const Float3& d = ray.direction;
  const Float middle = -dot(ray.origin - glm::vec3(0, 0.5F, 0), d) / dot(d, d);
  const Float3 o = point_at(ray, middle);

  // The side is x² + z² = radius(y)², which along the ray is a·t² + 2b·t + c = 0.
  const Float taper = cone.top_radius - cone.base_radius;
  const Float radius = cone.base_radius + taper * o.y;
  const Float growth = taper * d.y;
  const Float a = d.x * d.x + d.z * d.z - growth * growth;
  const Float b = o.x * d.x + o.z * d.z - radius * growth;
  const Float c = o.x * o.x + o.z * o.z - radius * radius;
  const Float root = sqrt(b * b - a * c);
  const Mask falling = b < 0.0F;
  const Float q = select(falling, root - b, -root - b);
  const Float enters = select(falling, c / q, q / a);
  const Float leaves = select(falling, q / a, c / q);

  // The side overlaps the caps by a hair, so that no ray slips through their rims.
  const float hair = cone.caps ? 1e-6F : 0;
  const auto within_height = [&](Float t) {
    const Float y = o.y + d.y * t;
    return (y >= -hair) & (y <= 1 + hair);
  };
  offer(within_height(enters), middle + enters, every_lane(true), cylinder_side);
  offer(within_height(leaves), middle + leaves, every_lane(false), cylinder_side);
  if (!cone.caps) return;

  for (const CylinderPart cap : {cylinder_base, cylinder_top}) {
    const bool top = cap == cylinder_top;
    const Float rim = (top ? cone.top_radius : cone.base_radius) * (1 + hair);
    const Float t = ((top ? 1.0F : 0.0F) - o.y) / d.y;
    const Float3 p = o + d * t;
    offer(p.x * p.x + p.z * p.z < rim * rim, middle + t, top ? d.y < 0.0F : d.y > 0.0F, cap);
  }
}

/// The nearest of the crossings offered so far.
struct NearestCrossing {
  HWY_INLINE NearestCrossing(Int shape, Mask lanes, float from, Cull culled)
      : first_primitive(shape), active(lanes), start(from), cull(culled) {}

  HWY_INLINE Mask wanted(Mask lanes, Float t, Mask front) const {
    return lanes & active & (t > start) & (t < crossing.distance) & survives(cull, front);
  }
  HWY_INLINE void keep(Mask lanes, Float t, CylinderPart part) {
    crossing = {crossing.found | lanes, select(lanes, t, crossing.distance),
                select(lanes, first_primitive + part, crossing.primitive)};
  }

  Int first_primitive;
  Mask active;
  float start;
  Cull cull;
  Crossing crossing{every_lane(false), unlimited, no_hit};
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
