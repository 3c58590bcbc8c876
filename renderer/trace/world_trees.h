#pragma once

#include "renderer/trace/intersector.h"
#include "renderer/trace/triangle_tree.h"
#include "renderer/world/world.h"

namespace lambert {

/// A World sorted into trees: one of all triangles that are in render space, and one of the bodies
/// that have a space of their own, where each instance leads on to its mesh's tree.
struct WorldTrees : Intersector {
  WorldTrees(const World& source, const Control& control);

  void intersect(const Rays& rays, Hits& hits) const override;

  struct Placed {
    const Body* body;
    std::shared_ptr<const TriangleTree> tree;  ///< Of an instance.
  };

  /// All that a ray needs of a placed body, in one cache line.
  struct alignas(64) Shape {
    /// `other` is an instance, or a shape that has holes or casts no shadow.
    enum Kind : std::int32_t { sphere, tube, capped_tube, other };

    glm::mat3 inverse;
    glm::vec3 origin;
    float base_radius;
    float top_radius;
    std::int32_t first_primitive;
    Kind kind;
  };

  const World& world;
  TriangleTree triangles;
  bool some_triangles_have_holes = false;
  bool some_triangles_cast_no_shadow = false;
  Tree placed_tree;
  std::vector<Placed> placed;  ///< One in each leaf of `placed_tree`.
  std::vector<Shape> shapes;   ///< Likewise.
  std::vector<const Body*> planes;
};

}  // namespace lambert
