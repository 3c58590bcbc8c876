#include "tests/reference/path_tracer.h"

#include <cmath>
#include <numbers>

#include "tests/reference/solids.h"

namespace lambert::reference {
namespace {

double uniform(std::mt19937& random) { return 0x1p-32 * static_cast<double>(random()); }

Vec3 cosine_weighted(const Vec3& normal, std::mt19937& random) {
  const double sine_squared = uniform(random);
  const double angle = 2 * std::numbers::pi * uniform(random);
  const double sine = std::sqrt(sine_squared);
  return frame_around(normal) *
         Vec3(sine * std::cos(angle), std::sqrt(1 - sine_squared), sine * std::sin(angle));
}

}  // namespace

PathTracer::PathTracer(const Scene& scene) : viewpoint_(scene, scene.cameras.front()) {
  for (const Surface& surface : list_surfaces(scene)) {
    const auto& face = std::get<Face>(surface.shape);
    for (const auto& [a, b, c] : face.triangles) {
      const Vec3 corner = face.corners[a].position;
      const Vec3 edge_1 = face.corners[b].position - corner;
      const Vec3 edge_2 = face.corners[c].position - corner;
      const Vec3 across = glm::cross(edge_1, edge_2);
      const Material& material = surface.material;
      triangles_.push_back({corner, edge_1, edge_2,
                            glm::normalize(across) * glm::sign(glm::dot(across, face.normal)),
                            glm::length(across) / 2, material.color * material.diffuse,
                            material.emission});
      if (material.emission != Color(0)) emitters_.push_back(triangles_.back());
    }
  }
}

PathTracer::Meeting PathTracer::first_met(const Ray& ray) const {
  Meeting first;
  for (const Triangle& triangle : triangles_) {
    const Vec3 offset = ray.origin - triangle.corner;
    const double distance =
        -glm::dot(offset, triangle.normal) / glm::dot(ray.direction, triangle.normal);
    if (std::isnan(distance) || distance <= 0 || distance >= first.distance) continue;
    const Vec3 point = offset + distance * ray.direction;
    const double whole = glm::dot(glm::cross(triangle.edge_1, triangle.edge_2), triangle.normal);
    const double u = glm::dot(glm::cross(point, triangle.edge_2), triangle.normal) / whole;
    const double v = glm::dot(glm::cross(triangle.edge_1, point), triangle.normal) / whole;
    if (u >= 0 && v >= 0 && u + v <= 1 + 1e-12) first = {&triangle, distance};
  }
  return first;
}

Rgb PathTracer::light_from_emitters(const Vec3& point, const Vec3& normal,
                                    std::mt19937& random) const {
  const Triangle& emitter = emitters_.at(random() % emitters_.size());
  Vec2 uv{uniform(random), uniform(random)};
  if (uv.x + uv.y > 1) uv = 1.0 - uv;
  const Vec3 way = emitter.corner + uv.x * emitter.edge_1 + uv.y * emitter.edge_2 - point;
  const double distance = glm::length(way);
  const double cosine_here = glm::dot(normal, way) / distance;
  const double cosine_there = -glm::dot(emitter.normal, way) / distance;
  if (cosine_here <= 0 || cosine_there <= 0) return Rgb(0);
  if (first_met({point, way / distance}).distance < distance * (1 - 1e-6)) return Rgb(0);
  const double area_per_sample = emitter.area * static_cast<double>(emitters_.size());
  return emitter.emission *
         (cosine_here * cosine_there * area_per_sample / (std::numbers::pi * distance * distance));
}

Rgb PathTracer::follow(Ray ray, std::mt19937& random) const {
  Rgb sum(0);
  Rgb weight(1);
  for (int bounce = 0;; ++bounce) {
    const auto [triangle, distance] = first_met(ray);
    if (triangle == nullptr) return sum;
    const bool on_front = glm::dot(ray.direction, triangle->normal) < 0;
    const Vec3 normal = on_front ? triangle->normal : -triangle->normal;
    const Vec3 point = ray.at(distance) + normal * 1e-7;
    if (bounce == 0 && on_front) sum += triangle->emission;
    weight *= triangle->reflectance;
    sum += weight * light_from_emitters(point, normal, random);

    // Russian roulette ends a path without bias.
    const double survival = bounce < 1 ? 1 : std::min(0.9, largest(weight));
    if (uniform(random) >= survival) return sum;
    weight /= survival;
    ray = {point, cosine_weighted(normal, random)};
  }
}

Rgb PathTracer::pixel(int x, int y, int paths) const {
  std::mt19937 random(y * 65536 + x);
  const Ray ray = viewpoint_.ray_through({x + 0.5, y + 0.5});
  Rgb sum(0);
  for (int path = 0; path < paths; ++path) sum += follow(ray, random);
  return sum / static_cast<double>(paths);
}

}  // namespace lambert::reference
