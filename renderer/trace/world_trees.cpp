#include "renderer/trace/world_trees.h"

#include <algorithm>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// Padded, since a placed body is tested in its own space and so with other roundings.
TreeItem item_around(const Body& body, std::int32_t id) {
  const double padding = body.magnitude * 0x1p-18;
  const glm::vec3 low = body.bounds.min - padding;
  const glm::vec3 high = body.bounds.max + padding;
  TreeItem item{{low.x, low.y, low.z, 0}, {high.x, high.y, high.z, 0}};
  item.set_id(id);
  return item;
}

WorldTrees::Shape shape_of(const Body& body) {
  using Shape = WorldTrees::Shape;
  Shape::Kind kind = body.caps ? Shape::capped_tube : Shape::tube;
  if (body.kind == BodyKind::sphere) kind = Shape::sphere;
  if (body.kind == BodyKind::instance || body.has_holes || !body.casts_shadows) kind = Shape::other;
  return {body.placement.inverse, body.placement.origin, body.base_radius,
          body.top_radius,        body.first_primitive,  kind};
}

/// All at once, for a model of many small meshes.
void build_missing_trees(const World& world, const Control& control) {
  std::vector<const SharedMesh*> meshes;
  for (const Body& body : world.bodies()) {
    if (body.shared != nullptr && !body.shared->has_tree()) meshes.push_back(body.shared);
  }
  std::ranges::sort(meshes);
  meshes.erase(std::ranges::unique(meshes).begin(), meshes.end());
  parallel_tasks(meshes.size(), control, [&](std::size_t i) { meshes[i]->tree(control); });
}

}  // namespace

WorldTrees::WorldTrees(const World& source, const Control& control) : world(source) {
  std::vector<TriangleSource> sources;
  Buffer<TreeItem> items;
  for (const Body& body : world.bodies()) {
    if (body.kind == BodyKind::mesh) {
      sources.push_back({body.mesh, body.first_primitive, body.flipped()});
      some_triangles_have_holes |= body.has_holes;
      some_triangles_cast_no_shadow |= !body.casts_shadows;
    } else if (body.kind == BodyKind::plane) {
      planes.push_back(&body);
    } else if (body.kind != BodyKind::strokes) {
      items.push_back(item_around(body, static_cast<std::int32_t>(&body - world.bodies().data())));
    }
  }
  triangles = build_triangle_tree(sources, control);
  build_missing_trees(world, control);
  placed_tree = build_tree(items, 1, control);
  placed.resize(items.size());
  shapes.resize(items.size());
  parallel_each(items.size(), control, [&](std::size_t i) {
    const Body& body = world.bodies()[items[i].id()];
    placed[i] = {&body, body.shared != nullptr ? body.shared->tree(control) : nullptr};
    shapes[i] = shape_of(body);
  });
}

}  // namespace lambert
