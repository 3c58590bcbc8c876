#pragma once

#include <optional>

#include "renderer/base/geometry.h"

namespace lambert {

enum class Projection { perspective, orthographic };
enum class FovAxis { y, x };

/// As OpenCV has them: the first pixel's centre is (0, 0). In a parallel projection, `fx` and `fy`
/// are pixels per scene unit.
struct Intrinsics {
  double fx = 1;
  double fy = 1;
  double cx = 0;
  double cy = 0;
};

/// A camera as a user describes it.
struct Camera {
  /// Without `position` or `pose`, the camera frames the scene from `azimuth` and `elevation`.
  std::optional<Vec3> position{};
  std::optional<Vec3> look_at{};  ///< The origin, or the scene's centre when framing.
  Vec3 up{0, 1, 0};               ///< When it lies along the view, the top of the image is −z.
  /// Camera to world, rigid, with OpenCV's axes: x right, y down, z forward.
  std::optional<Mat4> pose{};
  double azimuth = 30;
  double elevation = 20;

  Projection projection = Projection::perspective;
  double fov = 45;
  FovAxis fov_axis = FovAxis::y;
  std::optional<double> view_height{};  ///< With a `pose`, the window is one unit away.
  std::optional<Intrinsics> intrinsics{};

  double near = 0;
  double far = infinity;
};

/// A camera with nothing left to decide.
struct View {
  Vec3 eye{0};
  Mat3 axes{1};  ///< Columns: right, down and forward.
  Intrinsics intrinsics;
  Projection projection = Projection::perspective;
  double near = 0;
  double far = infinity;

  /// With OpenCV's axes.
  Mat4 world_to_camera() const { return Mat4(glm::transpose(axes)) * translation(-eye); }
};

struct Scene;

/// A ball around all finite objects.
struct Extent {
  Bounds bounds;
  double radius = 0;  ///< About the centre of `bounds`.
};

View resolve_camera(const Camera& camera, const Scene& scene, const Extent& extent);

}  // namespace lambert
