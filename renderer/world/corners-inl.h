// What is interpolated across a triangle, as it is at the corners. Flat, Gouraud and Phong shading
// differ only in what they put there.

#if defined(LAMBERT_WORLD_CORNERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_WORLD_CORNERS_INL_H
#undef LAMBERT_WORLD_CORNERS_INL_H
#else
#define LAMBERT_WORLD_CORNERS_INL_H
#endif

#include "renderer/shading/illumination-inl.h"
#include "renderer/world/facet-inl.h"
#include "renderer/world/surfaces.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Which quantities a body has.
struct Interpolated {
  bool uv;
  bool color;
  bool lit;  ///< The colours are finished ones, lit at the vertices.
  bool gloss;

  Interpolated() = default;
  Interpolated(const Body& body, const SurfaceOptions& options)
      : uv(body.textured && !body.mesh->uvs.values.empty()),
        color(!body.mesh->colors.values.empty()),
        lit(options.vertex_lighting != nullptr && body.shading != Shading::phong),
        gloss(lit && body.textured) {}
};

template <class Value>
struct Attributes {
  Value normal;  ///< On the front.
  Value uv;
  Value color;  ///< The vertex colour, or if lit, the colour under a white texel.
  Value gloss;  ///< If lit and textured: the colour under a black texel.
};

struct Triangles {
  Interpolated has;
  Facet facet;
  Int material;
  Attributes<Corners> corners;
};

HWY_INLINE Corners same_at_corners(const Float3& value) { return {value, value, value}; }

HWY_INLINE Float3 mean(const Corners& values) { return interpolate(values, glm::vec3(1 / 3.0F)); }

/// One of a Polygon's vectors, for the polygon that each triangle was cut from.
HWY_INLINE Float3 of_polygon(const TriangleMesh& mesh, Int triangle, glm::vec3 Polygon::* member) {
  const glm::vec3* first = &(mesh.polygons.front().*member);
  return gather_three(reinterpret_cast<const Polygon*>(first), gather(mesh.polygon_of, triangle));
}

HWY_INLINE Corners normals_at_corners(const Body& body, const TriangleIndices& indices,
                                      const Facet& facet) {
  const TriangleMesh& mesh = *body.mesh;
  Corners normals;
  if (body.shading != Shading::flat) {
    normals = load_corners(mesh.normals, indices);
    if (body.kind == BodyKind::instance) {
      normals = {placed_normal(body, normals[0]), placed_normal(body, normals[1]),
                 placed_normal(body, normals[2])};
    }
  } else if (mesh.polygons.empty()) {
    normals = same_at_corners(normalize(facet.normal));
  } else {
    normals =
        same_at_corners(placed_normal(body, of_polygon(mesh, indices.triangle, &Polygon::normal)));
  }
  if (body.normal_mistake != nullptr) [[unlikely]] {
    normals = {shading_normal(body, normals[0]), shading_normal(body, normals[1]),
               shading_normal(body, normals[2])};
  }
  // Turning all three together keeps the shading smooth within the triangle.
  const Mask backwards = dot(normals[0] + normals[1] + normals[2], facet.normal) < 0.0F;
  if (none(backwards)) return normals;
  const Float sign = select(backwards, Float(-1.0F), 1.0F);
  return {normals[0] * sign, normals[1] * sign, normals[2] * sign};
}

/// Where faces cancel, the mean normal is zero and the face's own stands in.
HWY_INLINE Float3 unit_normal(const Float3& normal, const Facet& facet) {
  const Float length_squared = dot(normal, normal);
  const Float3 unit = normal * (1.0F / sqrt(length_squared));
  const Mask usable = length_squared > 1e-12F;
  return all(usable) ? unit : select(usable, unit, normalize(facet.normal));
}

/// Replaces the vertex colours by lit ones, for the Z-buffer's flat and Gouraud shading.
void light_corners(const Body& body, const Int& triangle, const SurfaceOptions& options,
                   Triangles& triangles);

HWY_INLINE void load_triangles(const Body& body, Int triangle, const SurfaceOptions& options,
                               Triangles& triangles) {
  const TriangleMesh& mesh = *body.mesh;
  const TriangleIndices indices = look_up(body, triangle);
  triangles.facet = load_facet(body, indices);
  if (options.distances_only) return;
  const Interpolated has(body, options);
  triangles.has = has;
  triangles.material = material_of(body, triangle);
  triangles.corners.normal = normals_at_corners(body, indices, triangles.facet);
  if (has.uv) triangles.corners.uv = load_corners(mesh.uvs, indices);
  if (has.color) triangles.corners.color = load_corners(mesh.colors, indices);
  if (has.lit) light_corners(body, triangle, options, triangles);
}

HWY_INLINE Attributes<Float3> interpolate(const Triangles& triangles, const Float3& weights) {
  const Interpolated& has = triangles.has;
  const Attributes<Corners>& corners = triangles.corners;
  return {
      .normal = interpolate(corners.normal, weights),
      .uv = has.uv ? interpolate(corners.uv, weights) : Float3(0.0F),
      .color = has.color || has.lit ? interpolate(corners.color, weights) : Float3(1.0F),
      .gloss = has.gloss ? interpolate(corners.gloss, weights) : Float3(0.0F),
  };
}

/// Interpolates linearly on the screen instead: within each triangle, or by scan lines across the
/// whole polygon. `weights` are the true ones at the point where `ray` meets `triangles`.
Attributes<Float3> interpolate_on_screen(const Body& body, const Int& triangle,
                                         const Triangles& triangles, const Float3& weights,
                                         const Ray& ray, const SurfaceOptions& options);

HWY_INLINE Attributes<Float3> attributes_at(const Body& body, Int triangle,
                                            const Triangles& triangles, const Ray& ray,
                                            const SurfaceOptions& options) {
  const Float3 weights = weights_at(triangles.facet, ray);
  if (options.interpolation == Interpolation::perspective) [[likely]]
    return interpolate(triangles, weights);
  // Copies, so that the usual path need not keep these in memory.
  return interpolate_on_screen(body, Int(triangle), triangles, Float3(weights), Ray(ray), options);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
