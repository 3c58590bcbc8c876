#pragma once

#include "renderer/scene/scene.h"

namespace lambert {

/// Where a scene's objects lie, and the space in which the kernels see them. Render space is world
/// space moved and scaled so that floats are precise where the detail is, and neither overflow nor
/// underflow. It does not depend on the cameras, so a view is the same alone or in a list.
struct Layout {
  Extent extent;
  Vec3 origin{0};
  double scale = 1;  ///< Render units in one scene unit: a power of two.

  Vec3 to_render(const Vec3& point) const { return (point - origin) * scale; }
  Mat4 to_render(const Mat4& transform) const {
    return scaling(Vec3(scale)) * (translation(-origin) * transform);
  }
};

Layout lay_out(const Scene& scene, const Control& control);

}  // namespace lambert
