#include "starter.h"

Vec trace(const Scene& scene, Vec origin, Vec direction, int bounces_left) {
  const Hit hit = scene.cast(origin, direction);
  if (hit.sphere == nullptr) return {};
  const Sphere& sphere = *hit.sphere;
  const Vec point = origin + direction * hit.distance;
  const Vec n = unit(point - sphere.center);
  const Vec outside = point + n * 0.0001;

  Vec color = sphere.ambient;
  for (const Light& light : scene.lights) {
    const Vec l = unit(light.position - point);
    const bool shadowed = scene.cast(outside, l).distance < length(light.position - point);
    if (dot(n, l) <= 0 || shadowed) continue;
    const double highlight = std::pow(std::max(dot(n, unit(l - direction)), 0.0), sphere.shininess);
    color = color + light.color * (sphere.diffuse * dot(n, l) + sphere.specular * highlight);
  }
  if (bounces_left == 0) return color;
  const Vec mirrored = direction - n * (2 * dot(direction, n));
  return color + sphere.specular * trace(scene, outside, mirrored, bounces_left - 1);
}

int main() {
  const Scene scene(std::cin);
  scene.draw([&](Vec direction) { return trace(scene, scene.eye, direction, scene.max_bounces); });
}
