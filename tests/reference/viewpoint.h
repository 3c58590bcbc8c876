#pragma once

#include "tests/reference/intersect.h"

namespace lambert::reference {

/// A camera. Image coordinates are in pixels from the picture's top-left corner.
class Viewpoint {
 public:
  /// The camera needs a position or a pose: the scene format does not fix automatic framing.
  Viewpoint(const Scene& scene, const Camera& camera);

  Ray ray_through(const Vec2& image_point) const;
  Vec2 project(const Vec3& point) const;

  double depth_of(const Vec3& point) const { return glm::dot(point - eye_, axes_[2]); }
  bool within_clip_planes(const Vec3& point) const;
  bool is_parallel() const { return camera_.projection == Projection::orthographic; }
  /// The unit vector V.
  Vec3 to_viewer(const Vec3& point) const;
  const Vec3& eye() const { return eye_; }

 private:
  Camera camera_;
  Vec3 eye_{0};
  Mat3 axes_{1};    ///< Right, down and forward.
  Vec2 zoom_{1};    ///< Pixels for each scene unit, in perspective at depth 1.
  Vec2 center_{0};  ///< Where the view axis meets the image.
};

}  // namespace lambert::reference
