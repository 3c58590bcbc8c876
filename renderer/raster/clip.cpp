#include "renderer/raster/clip.h"

#include <algorithm>
#include <tuple>

namespace lambert {
namespace {

struct Outline {
  struct Corner {
    glm::dvec4 at;
    int original;
  };
  // Seven corners suffice for exact numbers; rounding can dent an outline and add some.
  std::array<Corner, 16> corners;
  int count = 0;

  void add(const Corner& corner) {
    if (count < std::ssize(corners)) corners[count++] = corner;
  }
};

/// Sutherland and Hodgman's step: keeps the part where side · corner ≥ 0.
Outline keep_inside(const Outline& outline, const glm::dvec4& side) {
  Outline kept;
  for (int i = 0; i < outline.count; ++i) {
    const glm::dvec4& from = outline.corners[i].at;
    const glm::dvec4& to = outline.corners[(i + 1) % outline.count].at;
    const bool from_inside = glm::dot(side, from) >= 0;
    if (from_inside) kept.add(outline.corners[i]);
    if (from_inside == (glm::dot(side, to) >= 0)) continue;
    // Always from the inside out, so that both triangles on this edge cut it at the same point.
    const glm::dvec4& in = from_inside ? from : to;
    const glm::dvec4& out = from_inside ? to : from;
    const double share = glm::dot(side, in) / (glm::dot(side, in) - glm::dot(side, out));
    kept.add({in + (out - in) * share, -1});
  }
  return kept;
}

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
  Outline outline;
  for (int k = 0; k < 3; ++k) outline.add({triangle[k], k});
  for (const Vec2 inward : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
    outline = keep_inside(outline, {inward, 0, band});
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
