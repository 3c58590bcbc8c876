#pragma once

#include <vector>

#include "renderer/scene/scene.h"

namespace lambert {

/// Where a scene's objects lie, and the space in which the kernels see them. Render space is world
/// space moved and scaled so that floats are precise where the detail is, and neither overflow nor
/// underflow.
struct Layout {
  Extent extent;
  Vec3 origin{0};
  double scale = 1;  ///< Render units in one scene unit: a power of two.
  /// The boxes of the objects that are so far from the origin, for their size, that floats could
  /// not show them from close by.
  std::vector<Bounds> outliers{};

  Vec3 to_render(const Vec3& point) const { return (point - origin) * scale; }
  Mat4 to_render(const Mat4& transform) const {
    return scaling(Vec3(scale)) * (translation(-origin) * transform);
  }
};

/// With the origin near the typical object, whatever the cameras.
Layout lay_out(const Scene& scene, const Control& control);

/// The space to draw one view in: that of `typical`, unless the camera is close to an outlier. No
/// other camera has a say, so a view is the same alone or in a list.
Layout layout_for(const Camera& camera, const Scene& scene, const Layout& typical);

}  // namespace lambert
