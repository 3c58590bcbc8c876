#pragma once

#include "tests/reference/surface.h"

namespace lambert::reference {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of unit length.

  Vec3 at(double distance) const { return origin + distance * direction; }
};

/// A corner's part in a point that is interpolated.
struct Share {
  Point corner;
  double weight = 1;
};

/// A place where a ray meets a surface. All its normals are turned to the ray's side.
struct Hit {
  const Surface* surface = nullptr;
  double distance = 0;
  Vec3 position{0};
  Vec3 face_normal{0};
  bool on_front = true;
  /// A triangle's three corners, or the one point of an exact shape.
  std::vector<Share> shares;

  /// The shares' weighted sum, with a unit normal unless it is to stay short.
  Point blended(bool normalize = true) const;
};

/// Turns them to the side of the face's normal, all together, by their sum.
void turn_corner_normals(Hit& hit);

/// Adds every place at which the ray meets the surface, beyond its origin.
void add_hits(const Surface& surface, const Ray& ray, std::vector<Hit>& hits,
              bool single_precision = false);

}  // namespace lambert::reference
