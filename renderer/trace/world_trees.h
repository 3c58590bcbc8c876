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

  const World& world;
  TriangleTree triangles;
  bool some_triangles_have_holes = false;
  bool some_triangles_cast_no_shadow = false;
  Tree placed_tree;
  std::vector<Placed> placed;  ///< One in each leaf of `placed_tree`.
  std::vector<const Body*> planes;
};

}  // namespace lambert
