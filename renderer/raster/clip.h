#pragma once

#include <array>

#include "renderer/base/convex_outline.h"
#include "renderer/base/geometry.h"

namespace lambert {

/// A triangle's part within a square band around the picture, in sample coordinates.
struct ClippedTriangle {
  struct Corner {
    Vec2 at;
    double plane;  ///< 1/depth, or in a parallel view the depth: linear on the screen.
    int original;  ///< Which of the triangle's corners it is, or −1 for a new one.
  };

  int count = 0;  ///< Under 3 where nothing is left.
  std::array<Corner, ConvexOutline<glm::dvec4>::capacity> corners{};  ///< Wound like the triangle.
  Vec3 plane{0};  ///< plane · (x, y, 1) at any sample.
};

/// Takes corners as Viewport::projection gives them. The band's four sides meet at the eye, so they
/// also cut off all that is behind it, and no near plane is needed.
ClippedTriangle clip(const std::array<glm::dvec4, 3>& triangle, double band, bool perspective);

}  // namespace lambert
