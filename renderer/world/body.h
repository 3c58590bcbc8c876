#pragma once

#include <cstdint>

#include "renderer/scene/scene.h"

namespace lambert {

/// Takes a body's own space to render space: linear · p + origin.
struct Placement {
  glm::mat3 linear{1};
  glm::vec3 origin{0};
  glm::mat3 inverse{1};

  Mat4 matrix() const { return translation(origin) * Mat4(Mat3(linear)); }
};

enum class BodyKind {
  mesh,      ///< Triangles that are in render space already.
  instance,  ///< A SharedMesh under a placement.
  sphere,    ///< In its own space, of radius 1 about the origin.
  cylinder,  ///< In its own space, about y from 0 to 1.
  plane,     ///< In its own space, y = 0.
  strokes,
};

/// A cylinder's primitives.
enum CylinderPart : std::int32_t { cylinder_side, cylinder_base, cylinder_top, cylinder_parts };

/// An object, or a part of a model, as the kernels see it.
struct Body {
  BodyKind kind = BodyKind::mesh;
  std::int32_t first_primitive = 0;
  std::int32_t primitive_count = 1;
  std::int32_t material = 0;  ///< In World::materials.
  std::int32_t object_id = 0;
  std::uint32_t first_face = 0;
  Shading shading = Shading::phong;
  Cull cull = Cull::none;
  bool own_materials = false;  ///< Whether the materials of its mesh's faces apply.
  bool casts_shadows = true;
  /// A sphere or cylinder that radiosity cut into faces, and still lights as if it were round.
  bool rounded = false;
  bool textured = false;
  bool has_holes = false;
  bool clockwise = false;  ///< The fronts of its faces, before its transform.
  bool mirrored = false;   ///< By its transform.

  Placement placement;
  Bounds bounds;  ///< In render space; for instances, spheres and cylinders.
  /// The size of the numbers that its surface is computed from, which sets their rounding error.
  float magnitude = 0;

  /// Under KernelMistakes::normals_by_model_matrix: what turns a right normal into a mistaken one.
  const glm::mat3* normal_mistake = nullptr;

  const TriangleMesh* mesh = nullptr;
  const SharedMesh* shared = nullptr;
  const Strokes* strokes = nullptr;
  const Mat4* strokes_to_render = nullptr;
  float base_radius = 1;
  float top_radius = 1;
  bool caps = false;
  glm::vec2 uv_origin{0};  ///< A plane's texture coordinates at its placement's origin.

  bool holds(std::int32_t primitive) const {
    return primitive >= first_primitive && primitive < first_primitive + primitive_count;
  }
  /// Whether a face's front is the side from which it runs clockwise in render space.
  bool flipped() const { return clockwise != mirrored; }
  std::int32_t face_of(std::int32_t primitive) const {
    if (kind == BodyKind::cylinder) return 0;
    const std::uint32_t own = primitive - first_primitive;
    const bool cut = mesh != nullptr && !mesh->polygon_of.empty();
    return static_cast<std::int32_t>(first_face + (cut ? mesh->polygon_of[own] : own));
  }
};

}  // namespace lambert
