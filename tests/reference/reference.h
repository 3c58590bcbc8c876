#pragma once

#include <optional>

#include "tests/reference/habits.h"
#include "tests/reference/texture.h"
#include "tests/reference/viewpoint.h"

namespace lambert::reference {

/// What the buffers other than colour hold for one sample.
struct Geometry {
  double depth = infinity;
  double range = infinity;
  Vec3 normal{0};
  int object_id = 0;
  int face_id = -1;
};

struct Pixel {
  Rgb linear{0};         ///< Unclamped.
  glm::dvec4 levels{0};  ///< RGBA from 0 to 255: all but the last step, which makes them whole.
};

/// The scene format's formulas for both renderers, as plainly as they can be written: in double
/// precision, one ray at a time, against every surface. The Z-buffer is a ray that stops at its
/// first hit. It is the oracle for the real renderers, and so shares no code with them.
class Oracle {
 public:
  explicit Oracle(const Scene& scene, std::size_t view = 0, const Habits& habits = {});

  // `shift` moves the pixel's samples, in pixels.
  Pixel pixel(int x, int y, const Vec2& shift = Vec2(0)) const;
  Geometry geometry(int x, int y, const Vec2& shift = Vec2(0)) const;

  /// The first thing that a ray between surfaces meets.
  std::optional<Hit> nearest_hit(const Ray& ray) const;

 private:
  bool is_ray_traced() const { return scene_.renderer == Renderer::raytrace; }
  std::vector<Hit> all_hits(const Ray& ray) const;
  std::optional<Hit> seen_by_camera(const Ray& ray) const;
  Ray leaving(const Hit& hit, const Vec3& direction, bool seen_side) const;
  Vec3 carried_normal(const Hit& hit, const Vec3& normal) const;
  Point shading_point(const Hit& hit) const;
  Texel texel_of(const Hit& hit) const;
  bool is_culled(const Hit& hit) const;
  bool is_shadowed(const Hit& hit, const Vec3& to_light, double distance) const;

  Rgb local_color(const Hit& hit, const Point& lit, const Rgb& texel, const Vec3& to_viewer) const;
  Rgb zbuffer_color(const Hit& hit) const;
  Rgb traced_color(const Ray& ray, const Hit& hit, int bounces_left) const;
  Rgb color_along(const Hit& from, const Vec3& direction, int bounces_left) const;

  Scene scene_;
  Habits habits_;
  Viewpoint viewpoint_;
  std::vector<Light> lights_;
  std::vector<Surface> surfaces_;
};

}  // namespace lambert::reference
