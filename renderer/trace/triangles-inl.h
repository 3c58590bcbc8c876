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
  /// lists the work for the next. Returns the blocks whose rays may have got shorter.
  HWY_NOINLINE Blocks visit_together(Packet& packet, const Beams& beams,
                                     const std::array<Encounter, node_width>& encounters,
                                     std::uint32_t children) const {
    Shortlist list;
    while (children != 0) shortlist(packet, beams, encounters[take_lowest(children)], list);

    std::array<std::uint32_t, most_triangles * batch_size / lane_count + 1> pierced;
    std::size_t pierced_count = 0;
    for (const std::uint32_t task : std::span(list.tests.data(), list.test_count)) {
      const Corners corners = list.candidates[task / batch_size].corners();
      const ShearedRay ray = packet.lanes_from(task % batch_size);
      const ShearedTriangle triangle(ray, corners);
      const std::uint32_t lanes = bits_of(triangle.within_edges() & triangle.within_reach(ray));
      pierced[pierced_count] = lanes << 16 | task;
      pierced_count += lanes != 0 ? 1 : 0;
    }
    Blocks shortened = 0;
    for (const std::uint32_t task : std::span(pierced.data(), pierced_count)) {
      pierce(packet, static_cast<int>(task % batch_size), task >> 16,
             list.candidates[(task & 0xFFFF) / batch_size]);
      shortened |= block_of(task % batch_size);
    }
    return shortened;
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
      for (int first = 0; first < int{capacity}; first += lane_count) {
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
             candidate(tree_.leaf(arrival.at), heading, static_cast<int>(code % capacity)));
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

  static constexpr int few_blocks = 3;

  /// The triangles of a node's leaves, and the vectors of rays that may hit each.
  struct Shortlist {
    std::array<Candidate, most_triangles> candidates;
    /// Each is candidate · batch_size + the vector's first sample.
    std::array<std::int32_t, most_triangles * batch_size / lane_count + batch_size> tests;
    int candidate_count = 0;
    int test_count = 0;

    /// `list_tests(corners, first, place)` writes a triangle's tests, which count from `first`, and
    /// returns how many there are.
    template <class ListTests>
    HWY_INLINE void add(const TriangleLeaf& leaf, const Heading& heading, ListTests list_tests) {
      int count = test_count;
      int index = candidate_count;
      for (int k = 0; k < leaf.count(); ++k, ++index) {
        const Candidate triangle = candidate(leaf, heading, k);
        candidates[index] = triangle;
        count += list_tests(triangle.corners(), index * batch_size, &tests[count]);
      }
      test_count = count;
      candidate_count = index;
    }
  };

  /// A small leaf's box falls between most rays.
  HWY_INLINE static void list_by_box(const Packet& packet, Blocks blocks, const BoxLanes& box,
                                     const TriangleLeaf& leaf, Shortlist& list) {
    std::array<std::int32_t, std::size_t{few_blocks} * vectors_per_block> vectors{};
    int count = 0;
    for (const int i : VectorsIn(blocks)) {
      vectors[count] = i;
      count += static_cast<int>(any(test_box(packet.lanes_from(i), box).meets));
    }
    if (count == 0) return;
    list.add(leaf, packet.heading, [&](const Corners&, int first, std::int32_t* tests) {
#pragma GCC unroll 6
      for (const std::int32_t i : vectors) *tests++ = first + i;
      return count;
    });
  }

  /// A large leaf's box says little of its triangles.
  HWY_INLINE static void list_by_beams(const Heading& heading, const Beams& beams, Blocks blocks,
                                       const BoxLanes& box, const TriangleLeaf& leaf,
                                       Shortlist& list) {
    std::array<BeamSection, Beams::vectors> sections;
    for (int v = 0; v < Beams::vectors; ++v) sections[v] = BeamSection(beams.of_blocks[v], box);
    list.add(leaf, heading, [&](const Corners& corners, int first, std::int32_t* tests) {
      int count = 0;
      for (int v = 0; v < Beams::vectors; ++v) {
        const Mask chosen = mask_of(blocks >> (v * lane_count)) & sections[v].may_meet(corners);
        const Int samples = (lane_index() << 4) + (first + v * lane_count * block_size);
#pragma GCC unroll 2
        for (int k = 0; k < block_size; k += lane_count)
          count += store_packed(chosen, samples + k, tests[count]);
      }
      return count;
    });
  }

  HWY_INLINE void shortlist(const Packet& packet, const Beams& beams, const Encounter& encounter,
                            Shortlist& list) const {
    const TriangleLeaf leaf = tree_.leaf(encounter.at());
    const BoxLanes box = encounter.box(packet.heading);
    if (std::popcount(encounter.blocks) <= few_blocks) {
      list_by_box(packet, encounter.blocks, box, leaf, list);
    } else {
      list_by_beams(packet.heading, beams, encounter.blocks, box, leaf, list);
    }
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
