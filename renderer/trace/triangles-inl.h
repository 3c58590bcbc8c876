// Rays against the triangles in a tree's leaves.

#if defined(LAMBERT_TRACE_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_TRIANGLES_INL_H
#undef LAMBERT_TRACE_TRIANGLES_INL_H
#else
#define LAMBERT_TRACE_TRIANGLES_INL_H
#endif

#include "renderer/trace/beam-inl.h"
#include "renderer/trace/lone_rays-inl.h"
#include "renderer/trace/sheared_triangle-inl.h"
#include "renderer/trace/triangle_tree.h"
#include "renderer/world/facet-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

class TriangleLeaves {
 public:
  static constexpr bool costly = false;
  struct Rules {
    std::int32_t first_primitive;
    Cull cull;
    bool flipped;
    /// Whether some triangles have holes or cast no shadow, so that each hit must be looked up.
    bool choosy;
  };

  /// `world_rays` are the packets' rays in render space.
  TriangleLeaves(const World& world, const Rays& world_rays, const TriangleTree& tree,
                 const Rules& rules)
      : world_(world), world_rays_(world_rays), tree_(tree), rules_(rules) {}

  /// Whether a test passes is close to a coin toss, so nothing branches on it: each of three loops
  /// lists the work for the next.
  HWY_NOINLINE void visit_together(Packet& packet, const Beams& beams,
                                   const std::array<Encounter, node_width>& encounters,
                                   std::uint32_t children) const {
    Shortlist list;
    while (children != 0) shortlist(packet, beams, encounters[take_lowest(children)], list);

    std::array<std::uint32_t, most_triangles * batch_size / lane_count + 1> pierced;
    std::size_t pierced_count = 0;
    for (const std::uint32_t task : std::span(list.tests.data(), list.test_count)) {
      const Corners corners = list.candidates[task / batch_size].corners();
#pragma GCC unroll 2
      for (int k = 0; k < block_size; k += lane_count) {
        const ShearedRay ray = packet.lanes_from(task % batch_size + k);
        const ShearedTriangle triangle(ray, corners);
        const std::uint32_t lanes = bits_of(triangle.within_edges() & triangle.within_reach(ray));
        pierced[pierced_count] = lanes << 16 | (task + k);
        pierced_count += lanes != 0 ? 1 : 0;
      }
    }

    for (const std::uint32_t task : std::span(pierced.data(), pierced_count)) {
      pierce(packet, task % batch_size, task >> 16, list.candidates[(task & 0xFFFF) / batch_size]);
    }
  }

  HWY_INLINE void prefetch(Child leaf) const { tree_.leaf(leaf).prefetch(); }

  HWY_NOINLINE void visit_alone(Packet& packet, std::span<const Arrival> arrivals) const {
    constexpr unsigned capacity = TriangleLeaf::capacity;
    const Heading heading = packet.heading;
    std::array<std::int32_t, most_arrivals * capacity + lane_count> pierced;
    int pierced_count = 0;
    for (int code = 0; const Arrival& arrival : arrivals) {
      const TriangleLeaf leaf = tree_.leaf(arrival.at);
      const ShearedRay ray = packet.one_ray(arrival.sample);
      for (unsigned first = 0; first < capacity; first += lane_count) {
        const ShearedTriangle triangles(
            ray, read_corners(leaf, heading, first, [](const float& x) { return load(x); }));
        const Int triangle = lane_index() + first;
        pierced_count += store_packed(
            triangles.within_edges() & triangles.within_reach(ray) & (triangle < leaf.count()),
            triangle + code, pierced[pierced_count]);
      }
      code += capacity;
    }
    for (const unsigned code : std::span(pierced.data(), pierced_count)) {
      const Arrival& arrival = arrivals[code / capacity];
      pierce(packet, arrival.sample & -lane_count, 1U << (arrival.sample % lane_count),
             candidate(tree_.leaf(arrival.at), heading, code % capacity));
    }
  }

 private:
  /// A triangle on a heading's axes.
  struct Candidate {
    glm::vec3 a, b, c;
    std::int32_t label;

    HWY_INLINE Corners corners() const { return {a, b, c}; }
  };

  static constexpr std::size_t most_triangles = node_width * TriangleLeaf::capacity;

  /// The triangles of a node's leaves, and the blocks that may hit each.
  struct Shortlist {
    std::array<Candidate, most_triangles> candidates;
    /// Each is candidate · batch_size + the block's first sample.
    std::array<std::int32_t, most_triangles * blocks_per_batch + lane_count> tests;
    int candidate_count = 0;
    int test_count = 0;

    /// `blocks(v, corners)` are those of the `v`th vector of blocks that may hit a triangle.
    template <class Choose>
    HWY_INLINE void add(const TriangleLeaf& leaf, const Heading& heading, Choose blocks) {
      int count = test_count;
      for (int k = 0; k < leaf.count(); ++k, ++candidate_count) {
        const Candidate triangle = candidate(leaf, heading, k);
        candidates[candidate_count] = triangle;
#pragma GCC unroll 2
        for (int v = 0; v < Beams::vectors; ++v) {
          const Int block = lane_index() + (candidate_count * blocks_per_batch + v * lane_count);
          count += store_packed(blocks(v, triangle.corners()), block << 4, tests[count]);
        }
      }
      test_count = count;
    }
  };

  /// A small leaf's box falls between most rays. A large one's says little of its triangles.
  HWY_INLINE void shortlist(const Packet& packet, const Beams& beams, const Encounter& encounter,
                            Shortlist& list) const {
    const TriangleLeaf leaf = tree_.leaf(encounter.at());
    const BoxLanes box = encounter.box(packet.heading);
    if (std::popcount(encounter.blocks) < 4) {
      const Blocks blocks = company_in_box(packet, encounter.blocks, box).blocks;
      if (blocks == 0) return;
      list.add(leaf, packet.heading,
               [&](int v, const Corners&) { return mask_of(blocks >> (v * lane_count)); });
      return;
    }
    std::array<BeamSection, Beams::vectors> sections;
    for (int v = 0; v < Beams::vectors; ++v) sections[v] = BeamSection(beams.of_blocks[v], box);
    list.add(leaf, packet.heading, [&](int v, const Corners& corners) {
      return mask_of(encounter.blocks >> (v * lane_count)) & sections[v].may_meet(corners);
    });
  }

  HWY_INLINE static Candidate candidate(const TriangleLeaf& leaf, const Heading& h, int triangle) {
    const auto corner = [&](int k) {
      return glm::vec3(leaf.coordinate(k, h.x, triangle), leaf.coordinate(k, h.y, triangle),
                       leaf.coordinate(k, h.z, triangle) * h.sign);
    };
    return {corner(0), corner(1), corner(2), leaf.label(triangle)};
  }

  /// For those `lanes` from sample `i` that pass within a triangle's edges.
  HWY_INLINE void pierce(Packet& packet, int i, std::uint32_t lanes,
                         const Candidate& candidate) const {
    const ShearedRay ray = packet.lanes_from(i);
    const Corners corners = candidate.corners();
    const ShearedTriangle triangle(ray, corners);
    const Float z = triangle.z(ray, corners);
    const Float t = z * load(packet.t_per_z[i]);
    const std::int32_t primitive = rules_.first_primitive + (candidate.label >> 1);
    Mask hit = mask_of(lanes) & admitted(packet, triangle, t, candidate.label);
    if (rules_.choosy) [[unlikely]]
      hit = accepted(primitive, i, Mask(hit));
    packet.shorten(i, record_hits(packet.hits, i, hit, t, primitive), z);
  }

  template <class Read>
  HWY_INLINE static Corners read_corners(const TriangleLeaf& leaf, const Heading& h, int triangle,
                                         Read read) {
    const auto corner = [&](int k) {
      return Float3(read(leaf.coordinate(k, h.x, triangle)),
                    read(leaf.coordinate(k, h.y, triangle)),
                    read(leaf.coordinate(k, h.z, triangle)) * h.sign);
    };
    return {corner(0), corner(1), corner(2)};
  }

  HWY_INLINE Mask admitted(const Packet& packet, const ShearedTriangle& triangle, Float t,
                           Int label) const {
    const Mask ahead = triangle.within_box() & (t > packet.rays.start);
    if (rules_.cull == Cull::none) return ahead;
    const Mask clockwise = triangle.clockwise() ^ every_lane(packet.heading.sign < 0);
    const Mask front = clockwise ^ equal(label & 1, rules_.flipped ? 1 : 0);
    return ahead & survives(rules_.cull, front);
  }

  HWY_NOINLINE Mask accepted(std::int32_t primitive, int i, const Mask& lanes) const {
    const Body& body = world_.body_of(primitive);
    if (world_rays_.kind == RayKind::shadow && !body.casts_shadows) return every_lane(false);
    if (!body.has_holes) return lanes;
    return solid_on_triangle(world_, body, primitive, load(world_rays_, i), lanes, {});
  }

  const World& world_;
  const Rays& world_rays_;
  const TriangleTree& tree_;
  Rules rules_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
