#include "tests/reference/viewpoint.h"

#include <cmath>
#include <stdexcept>

namespace lambert::reference {
namespace {

Mat3 axes_along(const Vec3& forward, Vec3 up, Handedness handedness) {
  if (glm::length(glm::cross(forward, up)) < 1e-12) up = {0, 0, -1};
  const Vec3 down = glm::normalize(glm::dot(up, forward) * forward - up);
  const Vec3 right = glm::cross(down, forward);
  return {handedness == Handedness::right ? right : -right, down, forward};
}

}  // namespace

Viewpoint::Viewpoint(const Scene& scene, const Camera& camera) : camera_(camera) {
  double window_distance = 1;
  if (camera.pose) {
    eye_ = (*camera.pose)[3];
    axes_ = Mat3(*camera.pose);
  } else if (camera.position) {
    eye_ = *camera.position;
    const Vec3 sight = camera.look_at.value_or(Vec3(0)) - eye_;
    window_distance = glm::length(sight);
    axes_ = axes_along(sight / window_distance, camera.up, scene.conventions.handedness);
  } else {
    throw std::invalid_argument("the reference renderer needs a camera position or pose");
  }

  if (camera.intrinsics) {
    zoom_ = {camera.intrinsics->fx, camera.intrinsics->fy};
    center_ = Vec2(camera.intrinsics->cx, camera.intrinsics->cy) + 0.5;
    return;
  }
  const double window = 2 * window_distance * std::tan(glm::radians(camera.fov) / 2);
  const int pixels = camera.fov_axis == FovAxis::x ? scene.width : scene.height;
  zoom_ = Vec2(camera.view_height ? scene.height / *camera.view_height : pixels / window);
  if (!is_parallel()) zoom_ *= window_distance;
  center_ = Vec2(scene.width, scene.height) / 2.0;
}

Ray Viewpoint::ray_through(const Vec2& image_point) const {
  const Vec3 sideways = axes_ * Vec3((image_point - center_) / zoom_, 0);
  if (is_parallel()) return {eye_ + sideways, axes_[2]};
  return {eye_, glm::normalize(axes_[2] + sideways)};
}

Vec2 Viewpoint::project(const Vec3& point) const {
  const Vec3 local = (point - eye_) * axes_;
  return center_ + zoom_ * Vec2(local) / (is_parallel() ? 1 : local.z);
}

bool Viewpoint::within_clip_planes(const Vec3& point) const {
  return depth_of(point) >= camera_.near && depth_of(point) <= camera_.far;
}

Vec3 Viewpoint::to_viewer(const Vec3& point) const {
  return is_parallel() ? -axes_[2] : glm::normalize(eye_ - point);
}

}  // namespace lambert::reference
