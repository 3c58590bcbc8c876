#include "renderer/raster/clip.h"

#include <algorithm>
#include <tuple>

namespace lambert {
namespace {

Vec3 screen_plane(const std::array<glm::dvec4, 3>& triangle, bool perspective) {
  // In one order for every winding, so that two faces on the same corners get the same plane.
  std::array<Vec3, 3> p{triangle[0], triangle[1], triangle[2]};
  std::ranges::sort(p, {}, [](const Vec3& v) { return std::tuple(v.x, v.y, v.z); });
  const Vec3 normal = glm::cross(p[1] - p[0], p[2] - p[0]);
  const double offset = glm::dot(normal, p[0]);
  return perspective ? normal / offset : Vec3(-normal.x, -normal.y, offset) / normal.z;
}

}  // namespace

ClippedTriangle clip(const std::array<glm::dvec4, 3>& triangle, double band, bool perspective) {
  ConvexOutline outline(triangle);
  for (const Vec2 inward : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    outline.cut([&](const glm::dvec4& at) { return glm::dot(inward, Vec2(at)) + band * at.w; });
  }

  ClippedTriangle clipped{.count = outline.count, .plane = screen_plane(triangle, perspective)};
  for (int i = 0; i < outline.count; ++i) {
    const auto& [at, original] = outline.corners[i];
    // Only a face through the eye itself, and so seen edge-on, has a corner with no depth.
    if (!(at.w > 0)) return {};
    clipped.corners[i] = {glm::clamp(Vec2(at) / at.w, -band, band), perspective ? 1 / at.w : at.z,
                          original};
  }
  return clipped;
}

}  // namespace lambert
