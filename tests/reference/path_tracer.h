#pragma once

#include <random>

#include "tests/reference/viewpoint.h"

namespace lambert::reference {

/// What radiosity should settle at, found another way: by following random paths of light between
/// diffuse polygons, and aiming at the emitters from each bounce. It knows no lamps or textures.
class PathTracer {
 public:
  explicit PathTracer(const Scene& scene);

  /// The mean of some paths through the middle of a pixel.
  Rgb pixel(int x, int y, int paths) const;

 private:
  struct Triangle {
    Vec3 corner, edge_1, edge_2;
    Vec3 normal;
    double area;
    Rgb reflectance;
    Rgb emission;
  };
  struct Meeting {
    const Triangle* triangle = nullptr;
    double distance = infinity;
  };

  Meeting first_met(const Ray& ray) const;
  Rgb light_from_emitters(const Vec3& point, const Vec3& normal, std::mt19937& random) const;
  Rgb follow(Ray ray, std::mt19937& random) const;

  Viewpoint viewpoint_;
  std::vector<Triangle> triangles_;
  std::vector<Triangle> emitters_;
};

}  // namespace lambert::reference
