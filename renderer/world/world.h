#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "renderer/scene/layout.h"
#include "renderer/shading/paint.h"
#include "renderer/world/body.h"

namespace lambert {

/// In render space, counter-clockwise from its front.
struct WorldTriangle {
  std::array<glm::vec3, 3> corners;
  std::int32_t material;

  /// Along the front's normal.
  glm::vec3 area_vector() const {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0F;
  }
};

/// A scene's objects in render space, for all views and renderers. Their triangles, exact shapes
/// and strokes are the primitives, numbered in the scene's order.
class World {
 public:
  World(const Scene& scene, const Control& control);
  World(std::shared_ptr<const Scene> scene, Layout layout, const Control& control);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  const Scene& scene() const { return *scene_; }
  const Layout& layout() const { return layout_; }
  const std::vector<Body>& bodies() const { return bodies_; }
  const std::vector<Paint>& materials() const { return materials_; }
  std::int32_t primitive_count() const { return primitive_count_; }
  bool has_strokes() const { return !stroke_transforms_.empty(); }
  bool has_holes() const { return has_holes_; }

  /// Whether the scene gets the default light.
  bool is_lit_from_camera() const;
  /// For a primitive of a mesh or an instance.
  WorldTriangle triangle(std::int32_t primitive) const;

  const Body& body_of(std::int32_t primitive) const {
    const Body* body = &bodies_[body_index_[primitive >> body_index_shift_]];
    while (!body->holds(primitive)) ++body;
    return *body;
  }

 private:
  class Builder;

  std::shared_ptr<const Scene> scene_;
  Layout layout_;
  std::vector<Body> bodies_;
  std::vector<Paint> materials_;
  std::vector<TriangleMesh> meshes_;
  std::deque<Mat4> stroke_transforms_;
  std::deque<glm::mat3> normal_mistakes_;
  std::int32_t primitive_count_ = 0;
  bool has_holes_ = false;
  /// The body that holds primitive i << body_index_shift_.
  std::vector<std::uint32_t> body_index_;
  int body_index_shift_ = 0;
};

}  // namespace lambert
