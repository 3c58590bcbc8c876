#include "bench/harness/meshes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lambert::bench {
namespace {

constexpr double turn = 2 * std::numbers::pi;

Vec3 knot_axis(double along) {
  const double angle = turn * along;
  const double reach = 0.58 + 0.27 * std::cos(3 * angle);
  return {reach * std::sin(2 * angle), reach * std::cos(2 * angle), 0.3 * std::sin(3 * angle)};
}

/// Both coordinates run from 0 to 1.
Vec3 knot_surface(double along, double around) {
  const Vec3 tangent = glm::normalize(knot_axis(along + 1e-4) - knot_axis(along - 1e-4));
  const Vec3 side = glm::normalize(glm::cross(tangent, Vec3(0, 0, 1)));
  const Vec3 outward =
      std::cos(turn * around) * side - std::sin(turn * around) * glm::cross(tangent, side);
  const double thickness = 0.21 + 0.018 * std::sin(24 * turn * along) * std::sin(4 * turn * around);
  return knot_axis(along) + thickness * outward;
}

void add_vertex(Mesh& mesh, double along, double around) {
  constexpr double step = 1e-5;
  const Vec3 point = knot_surface(along, around);
  const Vec3 normal = glm::cross(knot_surface(along + step, around) - point,
                                 knot_surface(along, around + step) - point);
  mesh.vertices.push_back(point);
  mesh.normals.values.emplace_back(glm::normalize(normal));
  // The coordinates run there and back, so that the mesh needs no seam.
  mesh.uvs.values.emplace_back(4 * std::abs(2 * along - 1), std::abs(2 * around - 1));
}

/// `aspect` is the number of rings over the number of vertices in each.
Mesh knot_grid(std::size_t triangles, double aspect) {
  const double cells = static_cast<double>(triangles) / 2;
  const auto sides = static_cast<std::uint32_t>(std::max(3.0, std::sqrt(cells / aspect)));
  const auto rings = static_cast<std::uint32_t>(std::max(3.0, std::round(cells / sides)));
  const auto index = [&](std::uint32_t ring, std::uint32_t side) {
    return ring % rings * sides + side % sides;
  };

  Mesh mesh;
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      add_vertex(mesh, static_cast<double>(ring) / rings, static_cast<double>(side) / sides);
      mesh.corners.insert(mesh.corners.end(),
                          {index(ring, side), index(ring + 1, side), index(ring + 1, side + 1),
                           index(ring, side), index(ring + 1, side + 1), index(ring, side + 1)});
    }
  }
  return mesh;
}

}  // namespace

Mesh knot_mesh(std::size_t triangles) { return knot_grid(triangles, 7); }

Mesh sliver_mesh(std::size_t triangles) { return knot_grid(triangles, 0.03); }

}  // namespace lambert::bench
