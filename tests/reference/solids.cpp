#include "tests/reference/solids.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/reference/polygon.h"

namespace lambert::reference {
namespace {

using std::numbers::pi;

/// u goes once round the y axis, counter-clockwise from above, and is ½ on +z.
double u_towards(const Vec3& direction) {
  return 0.5 + std::atan2(direction.x, direction.z) / (2 * pi);
}

Vec3 direction_at(double u) { return {-std::sin(2 * pi * u), 0, -std::cos(2 * pi * u)}; }

/// The first meridian is on +x.
double u_of_meridian(int meridian, int segments) {
  return std::fmod(0.75 + static_cast<double>(meridian) / segments, 1);
}

Vec3 side_normal(const Cylinder& cylinder, const Vec3& outward) {
  const Vec3 axis = cylinder.top - cylinder.base;
  const double slope = (cylinder.radius - cylinder.top_radius) / glm::length(axis);
  return glm::normalize(outward + slope * glm::normalize(axis));
}

/// Adds the ring of quads between two heights; at a pole they are triangles.
template <class PointAt>
void add_band(std::vector<Face>& faces, int segments, double low, double high, PointAt point_at) {
  for (int meridian = 0; meridian < segments; ++meridian) {
    const double left = u_of_meridian(meridian, segments);
    const double right = left + 1.0 / segments;
    std::vector<Point> corners{point_at(left, low), point_at(right, low), point_at(right, high),
                               point_at(left, high)};
    const auto repeats = std::ranges::unique(corners, {}, &Point::position);
    corners.erase(repeats.begin(), repeats.end());
    faces.push_back(make_face(corners));
  }
}

}  // namespace

Mat3 frame_around(const Vec3& axis) {
  const Vec3 y = glm::normalize(axis);
  const Vec3 near_x = std::abs(y.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 0, -glm::sign(y.x));
  const Vec3 z = glm::normalize(glm::cross(near_x, y));
  return {glm::cross(y, z), y, z};
}

Point point_on(const Sphere& sphere, const Vec3& position) {
  const Vec3 normal = glm::normalize(position - sphere.center);
  return {.position = position,
          .normal = normal,
          .uv = {u_towards(normal), 0.5 + std::asin(std::clamp(normal.y, -1.0, 1.0)) / pi}};
}

Point point_on(const Plane& plane, const Vec3& position) {
  const Mat3 frame = frame_around(plane.normal);
  const Vec3 local = (position - plane.point) * frame;
  return {.position = position, .normal = frame[1], .uv = {local.x, -local.z}};
}

Point point_on_side(const Cylinder& cylinder, const Vec3& position) {
  const Mat3 frame = frame_around(cylinder.top - cylinder.base);
  const Vec3 local = (position - cylinder.base) * frame;
  const double u = u_towards(local);
  return {.position = position,
          .normal = side_normal(cylinder, frame * direction_at(u)),
          .uv = {u, local.y / glm::distance(cylinder.top, cylinder.base)}};
}

Point point_on_cap(const Cylinder& cylinder, const Vec3& position, bool top) {
  const Mat3 frame = frame_around(cylinder.top - cylinder.base);
  const double up = top ? 1 : -1;
  const Vec3 local =
      (position - cylinder.base) * frame / (top ? cylinder.top_radius : cylinder.radius);
  return {.position = position,
          .normal = up * frame[1],
          .uv = {(1 + local.x) / 2, (1 - up * local.z) / 2}};
}

std::vector<Face> box_faces(const Box& box) {
  const Vec3 x(1, 0, 0);
  const Vec3 y(0, 1, 0);
  const Vec3 z(0, 0, 1);
  std::vector<Face> faces;
  // Each side's u and v directions.
  for (const auto& [right, up] : {std::pair(z, y), {-z, y}, {x, z}, {x, -z}, {-x, y}, {x, y}}) {
    const Vec3 normal = glm::cross(right, up);
    std::vector<Point> corners;
    for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
      const Vec3 share = 0.5 + normal / 2.0 + (uv.x - 0.5) * right + (uv.y - 0.5) * up;
      corners.push_back({glm::mix(box.min, box.max, share), normal, Rgb(1), uv});
    }
    faces.push_back(make_face(corners));
  }
  return faces;
}

std::vector<Face> round_faces(const Sphere& sphere, int segments) {
  const auto point_at = [&](double u, double v) {
    const double ring = v == 1 ? 0 : std::sin(pi * v);
    const Vec3 normal = ring * direction_at(u) + Vec3(0, -std::cos(pi * v), 0);
    return Point{sphere.center + sphere.radius * normal, normal, Rgb(1), {u, v}};
  };
  std::vector<Face> faces;
  const int bands = std::max(2, segments / 2);
  for (int band = 0; band < bands; ++band) {
    add_band(faces, segments, (band + 0.0) / bands, (band + 1.0) / bands, point_at);
  }
  return faces;
}

std::vector<Face> round_faces(const Cylinder& cylinder, int segments) {
  const Mat3 frame = frame_around(cylinder.top - cylinder.base);
  const auto point_at = [&](double u, double v) {
    const Vec3 outward = frame * direction_at(u);
    const Vec3 center = glm::mix(cylinder.base, cylinder.top, v);
    const double radius = glm::mix(cylinder.radius, cylinder.top_radius, v);
    return Point{center + radius * outward, side_normal(cylinder, outward), Rgb(1), {u, v}};
  };
  std::vector<Face> faces;
  add_band(faces, segments, 0, 1, point_at);

  for (const bool top : {false, true}) {
    if (!cylinder.caps || (top ? cylinder.top_radius : cylinder.radius) == 0) continue;
    std::vector<Point> rim(segments);
    for (int i = 0; i < segments; ++i) {
      const Point edge = point_at(u_of_meridian(i, segments), top ? 1 : 0);
      rim[i] = point_on_cap(cylinder, edge.position, top);
    }
    if (!top) std::ranges::reverse(rim);
    faces.push_back(make_face(rim));
  }
  return faces;
}

}  // namespace lambert::reference
