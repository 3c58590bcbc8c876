// Shafts with four flat sides around rays: one for a whole packet, and one for each of its blocks.
// One test of a beam spares its rays most of theirs (Boulos et al., "Geometric and Arithmetic
// Culling Methods for Entire Ray Packets", 2006).

#if defined(LAMBERT_TRACE_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_BEAM_INL_H
#undef LAMBERT_TRACE_BEAM_INL_H
#else
#define LAMBERT_TRACE_BEAM_INL_H
#endif

#include "renderer/simd/gather-inl.h"
#include "renderer/simd/shuffle-inl.h"
#include "renderer/trace/packet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Some blocks of a packet, on their way to a child of a node.
struct Encounter {
  const Node* parent;
  std::uint16_t child;
  std::uint16_t blocks;
  float entry;

  Child at() const { return parent->children[child]; }
  HWY_INLINE BoxLanes box(const Heading& heading) const {
    return box_of_child(*parent, heading, child);
  }
};

/// A beam in each lane.
struct Beam {
  /// Covers the rounding in a beam's arithmetic and in its rays' own.
  static constexpr float slack = 0x1p-20F;

  struct Side {
    Float at_start;
    Float slope;

    HWY_INLINE Float at(Float run) const { return at_start + slope * run; }
  };

  HWY_INLINE BoxTest test(const BoxLanes& box) const {
    const Float enter = max(box.low.z, start) - start;
    const Float leave = min(box.high.z, end) - start;
    const auto gap = [&](int axis, Float from, Float to) {
      return max(from - max(high[axis].at(enter), high[axis].at(leave)),
                 min(low[axis].at(enter), low[axis].at(leave)) - to);
    };
    return {(enter <= leave) &
                (max(gap(0, box.low.x, box.high.x), gap(1, box.low.y, box.high.y)) <= 0.0F),
            enter};
  }

  float start;  ///< The z from which the sides run.
  Float end;    ///< Past which none of its rays can win a hit.

  std::array<Side, 2> low;
  std::array<Side, 2> high;
};

/// Looks along the middle of a beam at what lies in a box. The beam is then a small rectangle.
class BeamSection {
 public:
  BeamSection() = default;
  HWY_INLINE BeamSection(const Beam& beam, const BoxLanes& box) : start_(beam.start) {
    const Float enter = max(box.low.z, start_) - start_;
    const Float leave = min(box.high.z, beam.end) - start_;
    const Float rounding =
        (largest(max(abs(box.low), abs(box.high))) + std::abs(start_)) * Beam::slack;
    for (int axis = 0; axis < 2; ++axis) {
      const Beam::Side& low = beam.low[axis];
      const Beam::Side& high = beam.high[axis];
      middle_[axis] = {(low.at_start + high.at_start) * 0.5F, (low.slope + high.slope) * 0.5F};
      radius_[axis] =
          max(high.at(enter) - low.at(enter), high.at(leave) - low.at(leave)) * 0.5F + rounding;
    }
  }

  /// Fails where an axis or an edge separates the triangle from the rectangle.
  HWY_INLINE Mask may_meet(const Corners& corners) const {
    const Float3 a = shear(corners[0]);
    const Float3 b = shear(corners[1]);
    const Float3 c = shear(corners[2]);
    Float least = unlimited;
    Float most = -unlimited;
    const auto add_edge = [&](const Float3& from, const Float3& to) {
      const Float3 along = to - from;
      const Float side = from.x * along.y - from.y * along.x;
      const Float leeway = radius_[0] * abs(along.y) + radius_[1] * abs(along.x);
      least = min(least, side + leeway);
      most = max(most, side - leeway);
    };
    add_edge(a, b);
    add_edge(b, c);
    add_edge(c, a);
    const Float3 gap = max(min(min(a, b), c), -max(max(a, b), c));
    return max(gap.x - radius_[0], gap.y - radius_[1], min(most, -least)) <= 0.0F;
  }

 private:
  HWY_INLINE Float3 shear(const Float3& corner) const {
    const Float run = corner.z - start_;
    return {corner.x - middle_[0].at(run), corner.y - middle_[1].at(run), corner.z};
  }

  float start_;

  std::array<Beam::Side, 2> middle_;
  std::array<Float, 2> radius_;
};

/// The beams of a packet, within the bounds of one tree.
struct Beams {
  static constexpr int vectors = blocks_per_batch / lane_count;

  /// Bounds the rays on a plane before them and one after; straight rays stay within the lines
  /// between the two. That fits rays from a point and rays towards one alike.
  HWY_INLINE Beams(const Packet& packet, const Tree& tree) {
    const Heading& h = packet.heading;
    whole.start = std::max(packet.first_z, h.sign > 0 ? tree.low[h.z] : -tree.high[h.z]);
    tree_end_ = h.sign > 0 ? tree.high[h.z] : -tree.low[h.z];
    ends_.fill(Packet::done);
    shorten(packet, packet.members.blocks);
    if (empty()) return;

    for (Beam& beam : of_blocks) beam.start = whole.start;
    fit_sides(packet, 0, packet.origin_x, packet.slope_x);
    fit_sides(packet, 1, packet.origin_y, packet.slope_y);
  }

  bool empty() const { return !(whole.start <= last_end_); }

  /// Ends the beams of some blocks where their rays now end.
  HWY_INLINE void shorten(const Packet& packet, Blocks blocks) {
    while (blocks != 0) {
      const int block = take_lowest(blocks);
      Float end = Packet::done;
      for (int k = 0; k < block_size; k += lane_count) {
        const int i = block * block_size + k;
        end = max(load(packet.origin_z[i]) + load(packet.reach[i]), end);
      }
      ends_[block] = highest(end);
    }
    Float last = Packet::done;
    for (std::size_t v = 0; v < of_blocks.size(); ++v) {
      const Float end = load(ends_[v * lane_count]);
      of_blocks[v].end = min(end + abs(end) * Beam::slack, tree_end_);
      last = max(of_blocks[v].end, last);
    }
    last_end_ = highest(last);
    whole.end = last_end_;
  }

  HWY_INLINE Blocks blocks_reaching(const BoxLanes& box) const {
    Blocks blocks = 0;
    for (int v = 0; v < vectors; ++v)
      blocks |= bits_of(box.low.z <= of_blocks[v].end) << (v * lane_count);
    return blocks;
  }

  HWY_INLINE Blocks blocks_meeting(const BoxLanes& box) const {
    Blocks blocks = 0;
#pragma GCC unroll 2
    for (int v = 0; v < vectors; ++v)
      blocks |= bits_of(of_blocks[v].test(box).meets) << (v * lane_count);
    return blocks;
  }

  Beam whole;
  std::array<Beam, vectors> of_blocks;

 private:
  /// Where the rays of each block cross a plane, along one axis.
  struct Spread {
    std::array<Float, vectors> low;
    std::array<Float, vectors> high;
    float lowest_of_all;
    float highest_of_all;
  };

  HWY_INLINE static Spread spread_at(float z, const Packet& packet, const Column<float>& origin,
                                     const Column<float>& slope) {
    PerBlock lows;
    PerBlock highs;
    for (int block = 0; block < blocks_per_batch; ++block) {
      lows[block] = unlimited;
      highs[block] = -unlimited;
      if (packet.members.bits[block] == 0) continue;
#pragma GCC unroll 2
      for (int k = 0; k < block_size; k += lane_count) {
        const int i = block * block_size + k;
        const Float at = load(origin[i]) + load(slope[i]) * (z - load(packet.origin_z[i]));
        lows[block] = min(at, lows[block]);
        highs[block] = max(at, highs[block]);
      }
    }
    const float run = std::max(std::abs(z - packet.first_z), std::abs(packet.last_origin_z - z));
    Spread spread;
    Float low = unlimited;
    Float high = -unlimited;
    for (int v = 0; v < vectors; ++v) {
      const Float least = lowest_in_blocks(lows, v * lane_count);
      const Float most = highest_in_blocks(highs, v * lane_count);
      const Float error = (max(abs(least), abs(most)) + 2 * run) * Beam::slack;
      spread.low[v] = least - error;
      spread.high[v] = most + error;
      low = min(low, spread.low[v]);
      high = max(high, spread.high[v]);
    }
    spread.lowest_of_all = lowest(low);
    spread.highest_of_all = highest(high);
    return spread;
  }

  HWY_INLINE void fit_sides(const Packet& packet, int axis, const Column<float>& origin,
                            const Column<float>& slope) {
    const Spread near = spread_at(whole.start, packet, origin, slope);
    const Spread far = spread_at(last_end_, packet, origin, slope);
    const float per_length = 1 / std::max(last_end_ - whole.start, 1e-15F);
    const auto side = [&](Float from, Float to) {
      return Beam::Side{from, (to - from) * per_length};
    };
    whole.low[axis] = side(near.lowest_of_all, far.lowest_of_all);
    whole.high[axis] = side(near.highest_of_all, far.highest_of_all);
    for (int v = 0; v < vectors; ++v) {
      of_blocks[v].low[axis] = side(near.low[v], far.low[v]);
      of_blocks[v].high[axis] = side(near.high[v], far.high[v]);
    }
  }

  float tree_end_;
  float last_end_;
  std::array<float, blocks_per_batch> ends_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
