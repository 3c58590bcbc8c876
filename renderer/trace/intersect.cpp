#include "renderer/trace/world_trees.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/trace/intersect.cpp"
#include <hwy/foreach_target.h>

#include "renderer/trace/shape_lanes-inl.h"
#include "renderer/trace/traverse-inl.h"
#include "renderer/trace/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

Cull cull_for(const Rays& rays, Cull cull) {
  return rays.kind == RayKind::camera ? cull : Cull::none;
}

bool ignores(const Rays& rays, const Body& body) {
  return rays.kind == RayKind::shadow && !body.casts_shadows;
}

HWY_NOINLINE void trace_triangles(const TriangleTree& triangles, Packet& packet,
                                  const TriangleLeaves& leaves) {
  Traversal(triangles.tree, packet, leaves).run();
}

HWY_INLINE void trace_shape(const World& world, const Body& body, const Rays& rays, int i,
                            Mask lanes, Hits& hits) {
  const Crossing crossing =
      cross_shape(world, body, load(rays, i), lanes, rays.start, cull_for(rays, body.cull));
  record_hits(hits, i, crossing.found, crossing.distance, crossing.primitive);
}

/// The leaves of the tree of spheres, cylinders and instances.
class PlacedLeaves {
 public:
  static constexpr bool costly = true;

  explicit PlacedLeaves(const WorldTrees& trees) : trees_(trees) {}

  HWY_NOINLINE void visit(Packet& packet, Child leaf, const SampleSet& rays) const {
    const WorldTrees::Placed& placed = trees_.placed[leaf.index()];
    if (rays.blocks == 0 || ignores(packet.rays, *placed.body)) return;
    if (placed.tree) trace_instance(packet, placed, rays);
    for (const int i : VectorsIn(rays.blocks)) {
      const Mask lanes = mask_of(rays, i);
      if (none(lanes)) continue;
      if (!placed.tree) trace_shape(trees_.world, *placed.body, packet.rays, i, lanes, packet.hits);
      packet.shorten(i, lanes & (load(packet.hits.primitive[i]) < no_hit),
                     load(packet.hits.distance[i]) / load(packet.t_per_z[i]));
    }
  }

  void prefetch(Child leaf) const { prefetch_whole(trees_.shapes[leaf.index()]); }

  HWY_NOINLINE void visit_alone(Packet& packet, std::span<Arrival> arrivals) const {
    using Shape = WorldTrees::Shape;
    std::array<ShapeQueue, Shape::other> queues;
    std::size_t others = 0;
    for (const Arrival arrival : arrivals) {
      const Shape::Kind kind = trees_.shapes[arrival.at.index()].kind;
      if (kind == Shape::other) {
        arrivals[others++] = arrival;
      } else {
        queues[kind].add(arrival);
      }
    }
    for (const Shape::Kind kind : {Shape::sphere, Shape::tube, Shape::capped_tube}) {
      trace_queue(trees_, kind, queues[kind], cull_for(packet.rays, trees_.world.scene().cull),
                  packet);
    }
    visit_by_body(packet, arrivals.first(others));
  }

 private:
  /// Neighbouring rays often reach the same body, and then share the cost of entering its space.
  HWY_INLINE void visit_by_body(Packet& packet, std::span<Arrival> arrivals) const {
    while (!arrivals.empty()) {
      const Child leaf = arrivals.front().at;
      SampleSet rays;
      std::size_t others = 0;
      for (const Arrival arrival : arrivals) {
        const bool same = arrival.at.index() == leaf.index();
        if (same && packet.reach[arrival.sample] >= 0) rays.add(arrival.sample, 1);
        arrivals[others] = arrival;
        others += same ? 0 : 1;
      }
      visit(packet, leaf, rays);
      arrivals = arrivals.first(others);
    }
  }

  HWY_NOINLINE void trace_instance(const Packet& packet, const WorldTrees::Placed& placed,
                                   const SampleSet& rays) const {
    const Body& body = *placed.body;
    Rays own;
    own.kind = packet.rays.kind;
    own.blocks = rays.blocks;
    own.start = packet.rays.start;
    for (const int i : VectorsIn(rays.blocks)) {
      const Ray ray = into_own_space(body.placement, load(packet.rays, i));
      store(ray.origin, own.origin, i);
      store(ray.direction, own.direction, i);
      store(select(mask_of(rays, i), load(packet.rays.reach[i]), no_ray), own.reach[i]);
    }
    const TriangleLeaves leaves(
        trees_.world, packet.rays, *placed.tree,
        {body.first_primitive, cull_for(own, body.cull), body.clockwise, body.has_holes});
    for_each_packet(own, packet.hits,
                    [&](Packet& inner) { trace_triangles(*placed.tree, inner, leaves); });
  }

  const WorldTrees& trees_;
};

HWY_NOINLINE void trace_placed(const WorldTrees& trees, Packet& packet) {
  const PlacedLeaves leaves(trees);
  Traversal(trees.placed_tree, packet, leaves).run();
}

void intersect_world(const WorldTrees& trees, const Rays& rays, Hits& hits) {
  for (const int i : VectorsIn(rays.blocks)) {
    store(load(rays.reach[i]), hits.distance[i]);
    store(Int(no_hit), hits.primitive[i]);
  }
  for (const Body* plane : trees.planes) {
    if (ignores(rays, *plane)) continue;
    for (const int i : VectorsIn(rays.blocks)) {
      trace_shape(trees.world, *plane, rays, i, load(rays.reach[i]) > 0.0F, hits);
    }
  }

  const bool choosy = trees.some_triangles_have_holes ||
                      (rays.kind == RayKind::shadow && trees.some_triangles_cast_no_shadow);
  const TriangleLeaves leaves(trees.world, rays, trees.triangles,
                              {0, cull_for(rays, trees.world.scene().cull), false, choosy});
  for_each_packet(rays, hits, [&](Packet& packet) {
    if (!trees.placed.empty()) trace_placed(trees, packet);
    if (!trees.triangles.leaves.empty()) trace_triangles(trees.triangles, packet, leaves);
  });
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void WorldTrees::intersect(const Rays& rays, Hits& hits) const {
  LAMBERT_KERNEL(intersect_world)(*this, rays, hits);
}

}  // namespace lambert
#endif
