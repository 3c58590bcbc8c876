// Starter code: vectors, the scene reader and the picture writer. Your tracer.cpp includes it.

#pragma once

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

struct Vec {
  double x = 0, y = 0, z = 0;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec unit(Vec a) { return a * (1 / length(a)); }
inline Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline std::istream& operator>>(std::istream& in, Vec& v) { return in >> v.x >> v.y >> v.z; }

struct Sphere {
  Vec center;
  double radius = 1;
  Vec ambient{0.2, 0.2, 0.2};
  Vec diffuse;
  Vec specular;
  double shininess = 1;
};

struct Light {
  Vec position;
  Vec color;
};

struct Hit {
  const Sphere* sphere = nullptr;
  double distance = HUGE_VAL;
};

struct Scene {
  int width = 0, height = 0, max_bounces = 5;
  Vec eye, target, up;
  double fov = 0;
  std::vector<Sphere> spheres;
  std::vector<Light> lights;

  explicit Scene(std::istream& in) {
    Sphere next;
    Light light;
    for (std::string word; in >> word;) {
      if (word == "size") in >> width >> height;
      if (word == "maxdepth") in >> max_bounces;
      if (word == "camera") in >> eye >> target >> up >> fov;
      if (word == "ambient") in >> next.ambient;
      if (word == "diffuse") in >> next.diffuse;
      if (word == "specular") in >> next.specular;
      if (word == "shininess") in >> next.shininess;
      if (word == "sphere" && in >> next.center >> next.radius) spheres.push_back(next);
      if (word == "point" && in >> light.position >> light.color) lights.push_back(light);
    }
  }

  /// The nearest sphere that a ray enters. `direction` is a unit vector.
  Hit cast(Vec origin, Vec direction) const {
    Hit nearest;
    for (const Sphere& sphere : spheres) {
      const double middle = dot(sphere.center - origin, direction);
      const Vec miss = origin + direction * middle - sphere.center;
      const double t = middle - std::sqrt(sphere.radius * sphere.radius - dot(miss, miss));
      if (t > 0 && t < nearest.distance) nearest = {&sphere, t};
    }
    return nearest;
  }

  /// Writes a PPM of `color_along(direction)` for the ray through each pixel's centre.
  template <class ColorAlong>
  void draw(ColorAlong color_along) const {
    const Vec forward = unit(target - eye);
    const Vec right = unit(cross(forward, up));
    const Vec down = cross(forward, right);
    const double pixel = 2 * std::tan(fov / 2 * M_PI / 180) / height;
    std::cout << "P3\n" << width << ' ' << height << "\n255\n";
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Vec aside = right * (x + 0.5 - width / 2.0) + down * (y + 0.5 - height / 2.0);
        const Vec color = color_along(unit(forward + aside * pixel));
        for (const double value : {color.x, color.y, color.z}) {
          std::cout << static_cast<int>(255 * std::clamp(value, 0.0, 1.0)) << '\n';
        }
      }
    }
  }
};
