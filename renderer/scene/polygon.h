#pragma once

#include <span>
#include <vector>

#include "renderer/base/control.h"
#include "renderer/base/geometry.h"

namespace lambert {

/// Twice the polygon's area, along the normal from which its corners run counter-clockwise.
Vec3 area_vector(std::span<const Vec3> vertices, std::span<const std::uint32_t> face);

/// Cuts a polygon of n corners into n − 2 triangles of the same winding, given as places in `face`.
/// A convex polygon becomes a fan from its first corner.
void cut_into_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                        std::span<glm::uvec3> triangles, const Control& control);

}  // namespace lambert
