// Walks a tree with a packet while its rays stay together, and with each ray alone once they part.
//
// `Leaves` says what is in the tree. `visit(packet, leaf, sample)` takes one ray to one leaf. For
// many rays, costly leaves are visited nearest first by `visit(packet, leaf, samples)`, and cheap
// ones a node at a time by `visit_together`. No choice here depends on the number of lanes.

#if defined(LAMBERT_TRACE_TRAVERSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_TRAVERSE_INL_H
#undef LAMBERT_TRACE_TRAVERSE_INL_H
#else
#define LAMBERT_TRACE_TRAVERSE_INL_H
#endif

#include "renderer/trace/beam-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// The children of a node that a ray or a beam meets.
struct ChildrenMet {
  std::uint32_t bits;
  std::array<float, node_width> entry;
};

template <class Test>
HWY_INLINE ChildrenMet test_children(const Node& node, const Heading& heading, Test test) {
  ChildrenMet met;
  met.bits = 0;
  for (int first = 0; first < node_width; first += lane_count) {
    const BoxTest result = test(boxes_from_child(node, heading, first));
    met.bits |= bits_of(result.meets) << first;
    store(result.entry, met.entry[first]);
  }
  return met;
}

template <class Entry>
class Stack {
 public:
  bool empty() const { return size_ == 0; }
  const Entry& pop() { return entries_[--size_]; }

  /// Pushes `make(child, entry)` for each child met, with the nearest on top if `sorted`.
  template <class Make>
  HWY_INLINE void push(ChildrenMet& met, bool sorted, Make make) {
    const int bottom = size_;
    while (met.bits != 0) {
      const int child = take_lowest(met.bits);
      const float entry = met.entry[child];
      int place = size_++;
      for (; sorted && place > bottom && entries_[place - 1].entry < entry; --place) {
        entries_[place] = entries_[place - 1];
      }
      entries_[place] = make(child, entry);
    }
  }

 private:
  std::array<Entry, std::size_t{Tree::max_depth} * node_width> entries_;
  int size_ = 0;
};

template <class Leaves>
HWY_NOINLINE void traverse_alone(const Tree& tree, Child at, Packet& packet, int sample,
                                 const Leaves& leaves) {
  struct Entry {
    Child child;
    float entry;
  };
  const bool sorted = packet.rays.kind != RayKind::shadow;
  const Heading heading = packet.heading;
  ShearedRay ray = packet.one_ray(sample);
  Stack<Entry> stack;
  while (true) {
    if (at.is_leaf()) {
      leaves.visit(packet, at, sample);
      if (packet.reach[sample] < 0) return;
      ray.reach = packet.reach[sample];
    } else {
      const Node& node = tree.nodes[at.index()];
      ChildrenMet met =
          test_children(node, heading, [&](const BoxLanes& box) { return test_box(ray, box); });
      if (std::has_single_bit(met.bits)) {
        at = node.children[std::countr_zero(met.bits)];
        continue;
      }
      stack.push(met, sorted,
                 [&](int child, float entry) { return Entry{node.children[child], entry}; });
    }
    Entry next{};
    do {
      if (stack.empty()) return;
      next = stack.pop();
    } while (next.entry > packet.reach[sample]);
    at = next.child;
  }
}

/// How much of a packet is still on its way.
struct Company {
  Blocks blocks = 0;
  int rays = 0;
};

HWY_INLINE Company company_in_box(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  Company inside;
  for (const int i : VectorsIn(blocks)) {
    const int rays = count(test_box(packet.lanes_from(i), box).meets);
    inside.blocks |= rays > 0 ? block_of(i) : 0;
    inside.rays += rays;
  }
  return inside;
}

HWY_INLINE SampleSet rays_in_box(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  SampleSet inside;
  for (const int i : VectorsIn(blocks))
    inside.add(i, bits_of(test_box(packet.lanes_from(i), box).meets));
  return inside;
}

HWY_INLINE std::uint32_t leaves_of(const Node& node) {
  std::uint32_t leaves = 0;
  for (int first = 0; first < node_width; first += lane_count) {
    const Int children = load(reinterpret_cast<const std::int32_t&>(node.children[first]));
    leaves |= bits_of((children & Child::count_bits) > 0) << first;
  }
  return leaves;
}

template <class Leaves>
HWY_INLINE void traverse(const Tree& tree, Packet& packet, const Leaves& leaves) {
  const Heading heading = packet.heading;
  const Beam beam(packet, tree);
  if (beam.empty()) return;

  struct Entry {
    const Node* parent;
    std::uint16_t child;
    std::uint16_t blocks;
    float entry;
  };
  Stack<Entry> stack;
  Child at = Child::of_node(0);
  BoxLanes box{Float3(Float(-1e30F)), Float3(Float(1e30F))};
  Company company{packet.members.blocks, packet.members.count()};
  while (true) {
    if (at.is_leaf()) {
      if constexpr (Leaves::costly)
        leaves.visit(packet, at, rays_in_box(packet, company.blocks, box));
    } else {
      const Node& node = tree.nodes[at.index()];
      ChildrenMet met =
          test_children(node, heading, [&](const BoxLanes& b) { return beam.test(b); });
      // Together, each block is tested against each child met. A ray alone costs a few such tests.
      if (std::popcount(met.bits) * std::popcount(company.blocks) > 4 * company.rays) {
        for_each_sample(rays_in_box(packet, company.blocks, box),
                        [&](int sample) { traverse_alone(tree, at, packet, sample, leaves); });
        met.bits = 0;
      }
      if constexpr (!Leaves::costly) {
        const std::uint32_t met_leaves = met.bits & leaves_of(node);
        if (met_leaves != 0) leaves.visit_together(packet, node, met_leaves, company.blocks);
        met.bits ^= met_leaves;
      }
      stack.push(met, packet.rays.kind != RayKind::shadow, [&](int child, float entry) {
        return Entry{&node, static_cast<std::uint16_t>(child),
                     static_cast<std::uint16_t>(company.blocks), entry};
      });
    }
    do {
      if (stack.empty()) return;
      const Entry& next = stack.pop();
      at = next.parent->children[next.child];
      box = box_of_child(*next.parent, heading, next.child);
      company = company_in_box(packet, next.blocks, box);
    } while (company.rays == 0);
  }
}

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
