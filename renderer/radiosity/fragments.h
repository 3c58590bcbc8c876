#pragma once

#include <optional>

#include "renderer/world/world.h"

namespace lambert {

struct Cube {
  glm::vec3 center;
  float size;

  int octant_of(const glm::vec3& point) const {
    return (point.x >= center.x ? 1 : 0) | (point.y >= center.y ? 2 : 0) |
           (point.z >= center.z ? 4 : 0);
  }
  Cube octant(int index) const {
    const glm::vec3 side(index & 1, index >> 1 & 1, index >> 2);
    return {center + (side - 0.5F) * (size / 2), size / 2};
  }
};

/// The part of a triangle that lies within a cube.
struct Fragment {
  std::int32_t primitive;
  glm::vec3 center;
  glm::vec3 normal;
  float area;
};

std::optional<Fragment> fragment_within(const Cube& cube, const WorldTriangle& triangle,
                                        std::int32_t primitive);

/// The point of a fragment that is straight above or below `wish`, or else one by its centre.
glm::vec3 point_near(const glm::vec3& wish, const Fragment& fragment,
                     const WorldTriangle& triangle);

}  // namespace lambert
