#pragma once

#include <array>
#include <glm/trigonometric.hpp>
#include <variant>
#include <vector>

#include "renderer/scene/scene.h"

namespace lambert::reference {

/// Colours are double here too.
using Rgb = Vec3;

/// A place on a surface, with all that shading asks about it.
struct Point {
  Vec3 position{0};
  Vec3 normal{0};
  Rgb color{1};
  Vec2 uv{0};
};

/// A polygon in world space.
struct Face {
  std::vector<Point> corners;
  std::vector<std::array<std::size_t, 3>> triangles;
  Vec3 normal{0};  ///< On its front.
};

/// An exact shape in a space of its own.
template <class Form>
struct Placed {
  Form form;
  Mat4 to_object;
};

struct Surface {
  std::variant<Face, Placed<Sphere>, Placed<Plane>, Placed<Cylinder>> shape;
  Material material;
  Shading shading = Shading::phong;
  int object_id = 0;
  int face_id = 0;
  bool cast_shadows = true;
  bool one_sided = false;
  Mat3 model_matrix{1};
};

/// Every polygon and exact shape, in the scene's order. Throws on lines and points, whose pixels
/// the scene format does not fix.
std::vector<Surface> list_surfaces(const Scene& scene);

}  // namespace lambert::reference
