#include "renderer/scene/camera.h"

#include <algorithm>
#include <cmath>

#include "renderer/base/portable_math.h"
#include "renderer/scene/scene.h"

namespace lambert {
namespace {

/// The room left around a framed scene, as a factor of its radius.
constexpr double framing_margin = 1.08;

Mat3 look_along(const Vec3& forward, const Vec3& up, Handedness handedness) {
  Vec3 side = glm::cross(forward, unit_or_zero(up));
  if (glm::length(side) < 1e-12) side = glm::cross(forward, Vec3(0, 0, -1));
  if (glm::length(side) < 1e-12) side = glm::cross(forward, Vec3(0, 1, 0));
  side = unit_or_zero(side);
  return {handedness == Handedness::right ? side : -side, glm::cross(forward, side), forward};
}

/// Azimuth turns about `up`, from +z towards +x when that is y.
Mat3 orbit_axes(const Camera& camera, Handedness handedness) {
  const Mat3 ground = basis_around(unit_or_zero(camera.up));
  const Vec3 level = ground * Vec3(sin_degrees(camera.azimuth), 0, cos_degrees(camera.azimuth));
  const double rise = sin_degrees(camera.elevation);
  const double run = cos_degrees(camera.elevation);
  return look_along(-(level * run + ground[1] * rise), ground[1] * run - level * rise, handedness);
}

Intrinsics centered(double focal, const Scene& scene) {
  return {focal, focal, (scene.width - 1) / 2.0, (scene.height - 1) / 2.0};
}

/// In pixels.
double focal_length(const Camera& camera, const Scene& scene) {
  const int across = camera.fov_axis == FovAxis::y ? scene.height : scene.width;
  return across / 2.0 / tan_degrees(camera.fov / 2);
}

/// `distance` is that of the window through `look_at`.
Intrinsics intrinsics_of(const Camera& camera, const Scene& scene, double distance) {
  if (camera.intrinsics) return *camera.intrinsics;
  const bool perspective = camera.projection == Projection::perspective;
  if (camera.view_height) {
    return centered(scene.height / *camera.view_height * (perspective ? distance : 1), scene);
  }
  return centered(focal_length(camera, scene) / (perspective ? 1 : distance), scene);
}

/// How far away a ball must be to fit in the picture.
double framing_distance(const Camera& camera, const Scene& scene, double radius) {
  const bool perspective = camera.projection == Projection::perspective;
  const Intrinsics lens = camera.intrinsics && perspective
                              ? *camera.intrinsics
                              : centered(focal_length(camera, scene), scene);
  const double half_width = (scene.width / 2.0 - std::abs(lens.cx + 0.5 - scene.width / 2.0));
  const double half_height = (scene.height / 2.0 - std::abs(lens.cy + 0.5 - scene.height / 2.0));
  double slope = std::min(half_width / lens.fx, half_height / lens.fy);
  // A principal point outside the picture leaves nothing to fit into.
  if (slope <= 0) slope = scene.height / 2.0 / lens.fy;
  return perspective ? radius * std::sqrt(1 + slope * slope) / slope : radius / slope;
}

}  // namespace

View resolve_camera(const Camera& camera, const Scene& scene, const Extent& extent) {
  View view{
      .intrinsics = {}, .projection = camera.projection, .near = camera.near, .far = camera.far};
  const Handedness handedness = scene.conventions.handedness;
  double distance = 1;
  if (camera.pose) {
    view.eye = Vec3((*camera.pose)[3]);
    view.axes = Mat3(*camera.pose);
  } else if (camera.position) {
    const Vec3 gaze = camera.look_at.value_or(Vec3(0)) - *camera.position;
    distance = glm::length(gaze);
    view.eye = *camera.position;
    view.axes = look_along(gaze / distance, camera.up, handedness);
  } else {
    const Vec3 center = extent.bounds.empty() ? Vec3(0) : extent.bounds.center();
    const Vec3 target = camera.look_at.value_or(center);
    const double reach = extent.bounds.empty() ? 0 : extent.radius + glm::length(target - center);
    const double radius = framing_margin * (reach > 0 ? reach : 1);
    distance = framing_distance(camera, scene, radius);
    view.axes = orbit_axes(camera, handedness);
    // A wide parallel view would otherwise stand inside the scene.
    view.eye = target - view.axes[2] * std::max(distance, radius);
  }
  view.intrinsics = intrinsics_of(camera, scene, distance);
  return view;
}

}  // namespace lambert
