#pragma once

#include "renderer/scene/scene.h"

namespace lambert {

inline constexpr int default_segments = 32;

// Each mesh faces outward, and has its shape's true normals and natural texture coordinates.
Mesh tessellate(const Sphere& sphere, int segments, const Control& control = Control());
Mesh tessellate(const Cylinder& cylinder, int segments, const Control& control = Control());
Mesh tessellate(const Box& box);
/// The square of a plane that reaches `half_side` each way from the point nearest to `center`.
Mesh tessellate(const Plane& plane, const Vec3& center, double half_side);

/// How many triangles an object is drawn with, found without making them. An exact shape, a line
/// and a point each count as one.
std::uint64_t primitive_count(const Object& object, const Scene& scene);

/// The meridians that a sphere or cylinder is drawn with, or 0 where it is drawn exactly.
int segments_used(int segments_asked, const Object& object, const Scene& scene);

}  // namespace lambert
