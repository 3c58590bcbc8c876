// Walks a tree with a packet while its rays stay together, and with each ray alone once they part.
//
// `Leaves` says what is in the tree, through `visit(packet, leaf, samples)` for a set of rays and
// `visit(packet, leaf, sample)` for one. No choice here depends on the number of lanes.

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
  Entry pop() { return entries_[--size_]; }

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

HWY_INLINE SampleSet rays_in_box(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  SampleSet inside;
  for (const int i : VectorsIn(blocks)) {
    inside.add(i, bits_of(test_box(packet.lanes_from(i), box).meets));
  }
  return inside;
}

template <class Leaves>
HWY_INLINE void traverse(const Tree& tree, Packet& packet, const Leaves& leaves) {
  const Beam beam(packet, tree);
  if (beam.empty()) return;

  struct Entry {
    const Node* parent;
    int child;
    float entry;
    Blocks blocks;
  };
  Stack<Entry> stack;
  const auto enter = [&](Child at, const SampleSet& rays) {
    const Node& node = tree.nodes[at.index()];
    ChildrenMet met =
        test_children(node, packet.heading, [&](const BoxLanes& box) { return beam.test(box); });
    // Together, each block is tested against each child met. A ray alone costs about five such
    // tests.
    if (std::popcount(met.bits) * std::popcount(rays.blocks) > 5 * rays.count()) {
      for_each_sample(rays, [&](int sample) { traverse_alone(tree, at, packet, sample, leaves); });
      return;
    }
    stack.push(met, packet.rays.kind != RayKind::shadow,
               [&](int child, float entry) { return Entry{&node, child, entry, rays.blocks}; });
  };

  SampleSet all;
  for (const int i : VectorsIn(packet.blocks)) all.add(i, bits_of(load(packet.reach[i]) >= 0.0F));
  enter(Child::of_node(0), all);
  while (!stack.empty()) {
    const Entry next = stack.pop();
    const SampleSet rays =
        rays_in_box(packet, next.blocks, box_of_child(*next.parent, packet.heading, next.child));
    if (rays.blocks == 0) continue;
    const Child child = next.parent->children[next.child];
    if (child.is_leaf()) {
      leaves.visit(packet, child, rays);
    } else {
      enter(child, rays);
    }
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
    if (packet.blocks != 0) trace(packet);
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
