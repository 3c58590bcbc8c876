// Rays that have parted, each tested against all children of a node at once.
//
// Where one ray goes next is close to a coin toss, and waits for memory. So the rays take their
// steps in rounds, each a flat loop that lists the next one's work, and nothing branches on a test.

#if defined(LAMBERT_TRACE_LONE_RAYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_LONE_RAYS_INL_H
#undef LAMBERT_TRACE_LONE_RAYS_INL_H
#else
#define LAMBERT_TRACE_LONE_RAYS_INL_H
#endif

#include <span>

#include "renderer/base/prefetch.h"
#include "renderer/simd/shuffle-inl.h"
#include "renderer/trace/packet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// A ray that has reached a node or a leaf.
struct Arrival {
  Child at;
  std::int32_t sample;
};

inline constexpr int round_size = 32;
inline constexpr std::size_t most_arrivals = std::size_t{round_size} * node_width;

template <class Leaves>
class LoneRays {
 public:
  LoneRays(const Tree& tree, Packet& packet, const Leaves& leaves)
      : tree_(tree), packet_(packet), leaves_(leaves) {}

  /// Lets too few rays to fill a round wait for more.
  HWY_INLINE void add(Child node, const SampleSet& rays) {
    for_each_sample(rays, [&](int sample) { waiting_[count_++] = {node, sample}; });
    while (count_ >= round_size) take_round();
  }

  HWY_INLINE void finish() {
    while (count_ > 0) take_round();
  }

 private:
  /// The latest arrivals are the deepest, whose hits will soonest spare the others their way.
  HWY_NOINLINE void take_round() {
    const int size = std::min(count_, round_size);
    count_ -= size;
    std::array<Arrival, round_size> round;
    std::array<std::int32_t, most_arrivals + lane_count> met;
    int met_count = 0;
    const Heading heading = packet_.heading;
    const Node* const nodes = tree_.nodes.data();
    for (int k = 0; k < size; ++k) {
      round[k] = waiting_[count_ + k];
      const ShearedRay ray = packet_.one_ray(round[k].sample);
      const Node& node = nodes[round[k].at.index()];
#pragma GCC unroll 2
      for (int first = 0; first < node_width; first += lane_count) {
        met_count += store_packed(test_box(ray, boxes_from_child(node, heading, first)).meets,
                                  lane_index() + (k * node_width + first), met[met_count]);
      }
    }

    std::array<Arrival, most_arrivals + 1> at_leaves;
    std::size_t leaf_count = 0;
    int node_count = count_;
    for (const unsigned code : std::span(met.data(), met_count)) {
      const Arrival& from = round[code / node_width];
      const Arrival next{nodes[from.at.index()].children[code % node_width], from.sample};
      at_leaves[leaf_count] = next;
      waiting_[node_count] = next;
      const auto is_leaf = static_cast<int>(next.at.is_leaf());
      leaf_count += is_leaf;
      node_count += 1 - is_leaf;
    }
    for (std::size_t k = 0; k < leaf_count; ++k) leaves_.prefetch(at_leaves[k].at);
    for (; count_ < node_count; ++count_) prefetch_whole(nodes[waiting_[count_].at.index()]);
    leaves_.visit_alone(packet_, std::span(at_leaves.data(), leaf_count));
  }

  const Tree& tree_;
  Packet& packet_;
  const Leaves& leaves_;
  int count_ = 0;

  /// A round adds to one level of the tree only when it has taken all that waited below.
  std::array<Arrival, batch_size + round_size + Tree::max_depth * most_arrivals> waiting_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
