// This student has got as far as the diffuse term.

#include "starter.h"

int main() {
  const Scene scene(std::cin);
  scene.draw([&](Vec direction) {
    const auto [sphere, distance] = scene.cast(scene.eye, direction);
    if (sphere == nullptr) return Vec();
    const Vec point = scene.eye + direction * distance;
    Vec color = sphere->ambient;
    for (const Light& light : scene.lights) {
      const double cosine = dot(unit(point - sphere->center), unit(light.position - point));
      color = color + light.color * sphere->diffuse * std::max(cosine, 0.0);
    }
    return color;
  });
}
