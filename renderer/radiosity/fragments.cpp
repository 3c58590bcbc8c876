#include "renderer/radiosity/fragments.h"

#include <algorithm>
#include <cmath>

#include "renderer/base/convex_outline.h"

namespace lambert {

std::optional<Fragment> fragment_within(const Cube& cube, const WorldTriangle& triangle,
                                        std::int32_t primitive) {
  const auto& [a, b, c] = triangle.corners;
  const glm::vec3 below = cube.center - cube.size / 2 - glm::min(glm::min(a, b), c);
  const glm::vec3 above = glm::max(glm::max(a, b), c) - (cube.center + cube.size / 2);
  const glm::vec3 extent = glm::max(glm::max(a, b), c) - glm::min(glm::min(a, b), c);
  if (largest(glm::max(below, above) - extent) > 0) return std::nullopt;

  ConvexOutline<Vec3> outline({a, b, c});
  for (int axis = 0; axis < 3; ++axis) {
    const double middle = cube.center[axis];
    const double half = cube.size / 2;
    if (below[axis] > 0) outline.cut([&](const Vec3& p) { return half + (p[axis] - middle); });
    if (above[axis] > 0) outline.cut([&](const Vec3& p) { return half - (p[axis] - middle); });
  }
  double area = 0;
  Vec3 moment(0);
  for (int i = 2; i < outline.count; ++i) {
    const Vec3& first = outline.corners[0].at;
    const Vec3& second = outline.corners[i - 1].at;
    const Vec3& third = outline.corners[i].at;
    const double piece = glm::length(glm::cross(second - first, third - first)) / 2;
    area += piece;
    moment += (first + second + third) * (piece / 3);
  }
  const glm::vec3 normal = unit_or_zero(triangle.area_vector());
  if (!(area > 1e-18) || normal == glm::vec3(0)) return std::nullopt;
  return Fragment{primitive, moment / area, normal, static_cast<float>(area)};
}

glm::vec3 point_near(const glm::vec3& wish, const Fragment& fragment,
                     const WorldTriangle& triangle) {
  const Vec3 normal = fragment.normal;
  const Vec3 point = Vec3(wish) - normal * glm::dot(Vec3(wish) - Vec3(fragment.center), normal);
  for (int k = 0; k < 3; ++k) {
    const Vec3 from = triangle.corners[k];
    const Vec3 edge = Vec3(triangle.corners[(k + 1) % 3]) - from;
    if (glm::dot(glm::cross(edge, point - from), normal) >= 0) continue;
    // A little off centre, where no wall is likely to stand.
    const Vec3 aside = from + edge * 0.382 - Vec3(fragment.center);
    return Vec3(fragment.center) +
           aside * (0.013 * std::min(1.0, std::sqrt(double{fragment.area}) / glm::length(aside)));
  }
  return point;
}

}  // namespace lambert
