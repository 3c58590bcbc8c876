// A mesh's triangles in render space, one in each lane.

#if defined(LAMBERT_WORLD_FACET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_WORLD_FACET_INL_H
#undef LAMBERT_WORLD_FACET_INL_H
#else
#define LAMBERT_WORLD_FACET_INL_H
#endif

#include "renderer/simd/gather-inl.h"
#include "renderer/world/surfaces.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

struct Facet {
  Float3 a;       ///< The first corner.
  Float3 ab, ac;  ///< The edges from it.
  Float3 normal;  ///< ab × ac, turned to the front.
  float winding;  ///< −1 where that turned it.
};

HWY_INLINE Float3 placed_point(const Body& body, const Float3& point) {
  if (body.kind == BodyKind::mesh) return point;
  return transform(body.placement.linear, point) + body.placement.origin;
}

HWY_INLINE Float3 placed_normal(const Body& body, const Float3& normal) {
  if (body.kind == BodyKind::mesh) return normal;
  return normalize(transform_transposed(body.placement.inverse, normal));
}

HWY_INLINE Float3 shading_normal(const Body& body, const Float3& normal) {
  return body.normal_mistake == nullptr ? normal
                                        : normalize(transform(*body.normal_mistake, normal));
}

/// Which triangle of a body's mesh each lane has.
struct TriangleIndices {
  Int triangle;
  CornerIndices vertices;
};

/// `triangle` counts within the body's mesh, and must be valid in every lane.
HWY_INLINE TriangleIndices look_up(const Body& body, Int triangle) {
  return {triangle, gather_indices(body.mesh->triangles, triangle)};
}

HWY_INLINE Facet load_facet(const Body& body, const TriangleIndices& indices) {
  const Corners corners = gather_corners(body.mesh->positions, indices.vertices);
  Facet facet;
  facet.a = placed_point(body, corners[0]);
  facet.ab = corners[1] - corners[0];
  facet.ac = corners[2] - corners[0];
  if (body.kind == BodyKind::instance) {
    facet.ab = transform(body.placement.linear, facet.ab);
    facet.ac = transform(body.placement.linear, facet.ac);
  }
  facet.winding = body.flipped() ? -1 : 1;
  facet.normal = cross(facet.ab, facet.ac) * facet.winding;
  return facet;
}

// These two follow Cramer's rule, as Möller and Trumbore do. The ray is known to hit, but rounding
// may have left it just outside.

HWY_INLINE Float distance_to(const Facet& facet, const Ray& ray) {
  return dot(facet.a - ray.origin, facet.normal) * (1.0F / dot(ray.direction, facet.normal));
}

/// Barycentric.
HWY_INLINE Float3 weights_at(const Facet& facet, const Ray& ray) {
  const Float3 sweep = cross(facet.a - ray.origin, ray.direction);
  const Float scale = 1.0F / dot(ray.direction, facet.normal) * facet.winding;
  const Float b = saturate(dot(sweep, facet.ac) * scale);
  const Float c = saturate(-dot(sweep, facet.ab) * scale);
  return {1.0F - b - c, b, c};
}

/// Exact where the corners agree.
HWY_INLINE Float3 interpolate(const Corners& values, const Float3& weights) {
  return values[0] + (values[1] - values[0]) * weights.y + (values[2] - values[0]) * weights.z;
}

template <class T>
HWY_INLINE Corners load_corners(const CornerValues<T>& attribute, const TriangleIndices& indices) {
  if (attribute.triangles.empty()) return gather_corners(attribute.values, indices.vertices);
  return gather_corners(attribute.values, gather_indices(attribute.triangles, indices.triangle));
}

HWY_INLINE Int material_of(const Body& body, Int triangle) {
  if (!body.own_materials || body.mesh->materials.empty()) return body.material;
  return gather(body.mesh->materials, triangle) + body.material;
}

/// The `lanes` whose point on one triangle is not in a hole of its texture.
Mask solid_on_triangle(const World& world, const Body& body, std::int32_t primitive, const Ray& ray,
                       const Mask& lanes, const SurfaceOptions& options);

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
