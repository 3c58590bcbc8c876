// Walks a tree with a packet while its rays stay together, and with each ray alone once they part.
//
// `Leaves` says what is in the tree. `visit_alone` takes lone rays to their leaves. For a packet,
// costly leaves are visited nearest first by `visit`, and cheap ones a node at a time by
// `visit_together`. No choice here depends on the number of lanes.

#if defined(LAMBERT_TRACE_TRAVERSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_TRAVERSE_INL_H
#undef LAMBERT_TRACE_TRAVERSE_INL_H
#else
#define LAMBERT_TRACE_TRAVERSE_INL_H
#endif

#include "renderer/trace/beam-inl.h"
#include "renderer/trace/lone_rays-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

template <class Leaves>
class Traversal {
 public:
  HWY_INLINE Traversal(const Tree& tree, Packet& packet, const Leaves& leaves)
      : tree_(tree),
        packet_(packet),
        leaves_(leaves),
        beams_(packet, tree),
        lone_(tree, packet, leaves) {}

  HWY_INLINE void run() {
    if (beams_.empty()) return;
    visit_node(Child::of_node(0), {Float3(Float(-1e30F)), Float3(Float(1e30F))},
               {packet_.members.blocks, packet_.members.count()});
    while (height_ > 0) {
      const Encounter next = stack_[--height_];
      const BoxLanes box = next.box(packet_.heading);
      const Blocks blocks = next.blocks & beams_.blocks_reaching(box);
      if (blocks == 0) continue;
      if constexpr (Leaves::costly) {
        if (next.at().is_leaf()) {
          const SampleSet rays = rays_in_box(packet_, blocks, box);
          leaves_.visit(packet_, next.at(), rays);
          beams_.shorten(packet_, rays.blocks);
          continue;
        }
      }
      const Company company = estimate_company(packet_, blocks, box);
      if (company.rays > 0) visit_node(next.at(), box, company);
    }
    lone_.finish();
  }

 private:
  struct Encounters {
    std::array<Encounter, node_width> of_child;
    std::uint32_t children = 0;
    int block_count = 0;
  };

  /// First the packet's beam against all children, and then each child met against all blocks'.
  HWY_INLINE void meet_children(const Node& node, Blocks blocks, Encounters& met) const {
    const Heading heading = packet_.heading;
    std::array<float, node_width> entries;
    std::uint32_t children = 0;
#pragma GCC unroll 2
    for (int first = 0; first < node_width; first += lane_count) {
      const BoxTest test = beams_.whole.test(boxes_from_child(node, heading, first));
      children |= bits_of(test.meets) << first;
      store(test.entry, entries[first]);
    }
    while (children != 0) {
      const int child = take_lowest(children);
      const Blocks meeting = blocks & beams_.blocks_meeting(box_of_child(node, heading, child));
      met.of_child[child] = {&node, static_cast<std::uint16_t>(child),
                             static_cast<std::uint16_t>(meeting), entries[child]};
      met.children |= static_cast<std::uint32_t>(meeting != 0) << child;
      met.block_count += std::popcount(meeting);
    }
  }

  HWY_INLINE void visit_node(Child at, const BoxLanes& box, const Company& company) {
    const Node& node = tree_.nodes[at.index()];
    Encounters met;
    meet_children(node, company.blocks, met);
    // Together, each of those blocks is tested against its child. A ray alone costs about as much,
    // and is spared the empty lanes.
    if (met.block_count > company.rays && company.rays < 8 * std::popcount(company.blocks)) {
      lone_.add(at, rays_in_box(packet_, company.blocks, box));
      return;
    }

    const std::uint32_t leaves = met.children & leaves_of(node);
    for (std::uint32_t rest = leaves; rest != 0;)
      leaves_.prefetch(node.children[take_lowest(rest)]);
    for (std::uint32_t rest = met.children ^ leaves; rest != 0;) {
      prefetch_whole(tree_.nodes[node.children[take_lowest(rest)].index()]);
    }
    if constexpr (Leaves::costly) {
      push(met, met.children);
    } else {
      push(met, met.children ^ leaves);
      if (leaves == 0) return;
      const Blocks hit = leaves_.visit_together(packet_, beams_, met.of_child, leaves);
      if (hit != 0) beams_.shorten(packet_, hit);
    }
  }

  /// With the nearest on top, unless any hit will do.
  HWY_INLINE void push(const Encounters& met, std::uint32_t children) {
    const bool sorted = packet_.rays.kind != RayKind::shadow;
    const int bottom = height_;
    while (children != 0) {
      const Encounter& next = met.of_child[take_lowest(children)];
      int place = height_++;
      for (; sorted && place > bottom && stack_[place - 1].entry < next.entry; --place) {
        stack_[place] = stack_[place - 1];
      }
      stack_[place] = next;
    }
  }

  HWY_INLINE static std::uint32_t leaves_of(const Node& node) {
    std::uint32_t leaves = 0;
    for (int first = 0; first < node_width; first += lane_count) {
      const Int children = load(reinterpret_cast<const std::int32_t&>(node.children[first]));
      leaves |= bits_of((children & Child::count_bits) > 0) << first;
    }
    return leaves;
  }

  const Tree& tree_;
  Packet& packet_;
  const Leaves& leaves_;
  Beams beams_;
  int height_ = 0;

  std::array<Encounter, std::size_t{Tree::max_depth} * node_width> stack_;
  LoneRays<Leaves> lone_;
};

/// Calls `trace(packet)` for each heading among the rays that are not done yet.
template <class Trace>
HWY_INLINE void for_each_packet(const Rays& rays, Hits& hits, Trace trace) {
  constexpr int no_heading = 6;
  Column<std::int32_t> codes;
  Float lowest_code = no_heading;
  Float highest_code = -1.0F;
  for (const int i : VectorsIn(rays.blocks)) {
    Mask live = load(rays.reach[i]) > 0.0F;
    if (rays.kind == RayKind::shadow) live &= equal(load(hits.primitive[i]), no_hit);
    const Int code = select(live, heading_code(load(rays.direction, i)), no_heading);
    store(code, codes[i]);
    lowest_code = min(lowest_code, to_float(code));
    highest_code = max(highest_code, select(live, to_float(code), -1.0F));
  }
  const auto last = static_cast<int>(highest(highest_code));
  for (auto code = static_cast<int>(lowest(lowest_code)); code <= last; ++code) {
    Packet packet(rays, hits, code, codes);
    if (packet.members.blocks != 0) trace(packet);
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
