#pragma once

#include "tests/reference/surface.h"

// The built-in shapes in their own space: their points, and the polygons that stand for them.

namespace lambert::reference {

/// An orthonormal frame with `axis` as y, and as x the world's x, or what is nearest to it.
Mat3 frame_around(const Vec3& axis);

Point point_on(const Sphere& sphere, const Vec3& position);
Point point_on(const Plane& plane, const Vec3& position);
Point point_on_side(const Cylinder& cylinder, const Vec3& position);
Point point_on_cap(const Cylinder& cylinder, const Vec3& position, bool top);

std::vector<Face> box_faces(const Box& box);
std::vector<Face> round_faces(const Sphere& sphere, int segments);
std::vector<Face> round_faces(const Cylinder& cylinder, int segments);

}  // namespace lambert::reference
