#include "tests/reference/intersect.h"

#include <algorithm>
#include <cmath>

#include "tests/reference/solids.h"

namespace lambert::reference {
namespace {

/// Of a·t² + 2·b·t + c = 0, in the form that does not cancel. Where there is none they are NaN.
template <class Real>
std::array<Real, 2> roots(Real a, Real b, Real c) {
  const Real q = -(b + std::copysign(std::sqrt(b * b - a * c), b));
  return {q / a, c / q};
}

bool is_ahead(double distance) { return distance > 0 && std::isfinite(distance); }

// Each `cross` calls `found(distance, point)` for a ray in the shape's own space. Its direction is
// not of unit length there, which keeps distances those of the world.

template <class Vector>
void cross(const Sphere& sphere, const Ray& ray, const auto& found) {
  const Vector d(ray.direction);
  const Vector o = Vector(ray.origin) - Vector(sphere.center);
  const auto r = static_cast<Vector::value_type>(sphere.radius);
  for (const double t : roots(glm::dot(d, d), glm::dot(o, d), glm::dot(o, o) - r * r)) {
    if (is_ahead(t)) found(t, point_on(sphere, ray.at(t)));
  }
}

template <class Vector>
void cross(const Plane& plane, const Ray& ray, const auto& found) {
  const Vector normal(plane.normal);
  const double t = glm::dot(Vector(plane.point) - Vector(ray.origin), normal) /
                   glm::dot(Vector(ray.direction), normal);
  if (is_ahead(t)) found(t, point_on(plane, ray.at(t)));
}

template <class Vector>
void cross(const Cylinder& cylinder, const Ray& ray, const auto& found) {
  const Mat3 frame = frame_around(cylinder.top - cylinder.base);
  const Vec3 o = (ray.origin - cylinder.base) * frame;
  const Vec3 d = ray.direction * frame;
  const double height = glm::distance(cylinder.top, cylinder.base);

  // The side is x² + z² = (radius + slope·y)², and along the ray that radius is r + t·dr.
  const double slope = (cylinder.top_radius - cylinder.radius) / height;
  const double r = cylinder.radius + slope * o.y;
  const double dr = slope * d.y;
  for (const double t : roots(d.x * d.x + d.z * d.z - dr * dr, o.x * d.x + o.z * d.z - r * dr,
                              o.x * o.x + o.z * o.z - r * r)) {
    const double y = o.y + t * d.y;
    if (is_ahead(t) && y >= 0 && y <= height) found(t, point_on_side(cylinder, ray.at(t)));
  }

  if (!cylinder.caps) return;
  for (const bool top : {false, true}) {
    const double t = ((top ? height : 0) - o.y) / d.y;
    const double from_axis = std::hypot(o.x + t * d.x, o.z + t * d.z);
    if (is_ahead(t) && from_axis < (top ? cylinder.top_radius : cylinder.radius)) {
      found(t, point_on_cap(cylinder, ray.at(t), top));
    }
  }
}

Hit facing(const Ray& ray, double distance, const Vec3& front_normal, std::vector<Share> shares) {
  const bool on_front = glm::dot(front_normal, ray.direction) < 0;
  const Vec3 face_normal = on_front ? front_normal : -front_normal;
  Hit hit{nullptr, distance, ray.at(distance), face_normal, on_front, std::move(shares)};
  turn_corner_normals(hit);
  return hit;
}

template <class Vector, class Form>
void add_shape_hits(const Placed<Form>& placed, const Ray& ray, std::vector<Hit>& hits) {
  const Mat3 linear(placed.to_object);
  const Ray own{placed.to_object * glm::dvec4(ray.origin, 1), linear * ray.direction};
  cross<Vector>(placed.form, own, [&](double distance, Point point) {
    point.position = ray.at(distance);
    point.normal = glm::normalize(glm::transpose(linear) * point.normal);
    hits.push_back(facing(ray, distance, point.normal, {{point, 1}}));
  });
}

template <class Vector>
void add_shape_hits(const Face& face, const Ray& ray, std::vector<Hit>& hits) {
  const Vector origin(ray.origin);
  const Vector direction(ray.direction);
  for (const auto& [i, j, k] : face.triangles) {
    const Vector a = Vector(face.corners[i].position) - origin;
    const Vector b = Vector(face.corners[j].position) - origin;
    const Vector c = Vector(face.corners[k].position) - origin;
    // A corner's weight is the volume between the ray and the opposite edge. Two triangles get
    // opposite volumes for the edge that they share, so no ray slips between them.
    const Vector volumes(glm::dot(direction, glm::cross(b, c)),
                         glm::dot(direction, glm::cross(c, a)),
                         glm::dot(direction, glm::cross(a, b)));
    const auto [least, most] = std::minmax({volumes.x, volumes.y, volumes.z});
    if (least < 0 && most > 0) continue;
    const Vector w = volumes / (volumes.x + volumes.y + volumes.z);
    const double distance = glm::dot(w.x * a + w.y * b + w.z * c, direction);
    if (!is_ahead(distance)) continue;

    const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    hits.push_back(
        facing(ray, distance, glm::dot(normal, face.normal) < 0 ? -normal : normal,
               {{face.corners[i], w.x}, {face.corners[j], w.y}, {face.corners[k], w.z}}));
  }
}

}  // namespace

Point Hit::blended(bool normalize) const {
  Point sum{.color = Rgb(0)};
  for (const auto& [corner, weight] : shares) {
    sum.position += weight * corner.position;
    sum.normal += weight * corner.normal;
    sum.color += weight * corner.color;
    sum.uv += weight * corner.uv;
  }
  if (normalize) sum.normal = glm::normalize(sum.normal);
  return sum;
}

void turn_corner_normals(Hit& hit) {
  Vec3 sum(0);
  for (const Share& share : hit.shares) sum += share.corner.normal;
  if (glm::dot(sum, hit.face_normal) >= 0) return;
  for (Share& share : hit.shares) share.corner.normal *= -1;
}

void add_hits(const Surface& surface, const Ray& ray, std::vector<Hit>& hits,
              bool single_precision) {
  const std::size_t first = hits.size();
  const auto add = [&](const auto& shape) {
    if (single_precision) return add_shape_hits<glm::vec3>(shape, ray, hits);
    add_shape_hits<Vec3>(shape, ray, hits);
  };
  std::visit(add, surface.shape);
  for (std::size_t i = first; i < hits.size(); ++i) {
    hits[i].surface = &surface;
    if (single_precision) hits[i].position = glm::vec3(hits[i].position);
  }
}

}  // namespace lambert::reference
