// A shaft with four flat sides around all rays of a packet. One test of it against a node's
// children spares each ray most of them (Boulos et al., "Geometric and Arithmetic Culling Methods
// for Entire Ray Packets", 2006).

#if defined(LAMBERT_TRACE_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_BEAM_INL_H
#undef LAMBERT_TRACE_BEAM_INL_H
#else
#define LAMBERT_TRACE_BEAM_INL_H
#endif

#include "renderer/trace/packet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

class Beam {
 public:
  /// Bounds the rays on a plane before them and one after; straight rays stay within the lines
  /// between the two. It fits rays from a point and rays towards one alike.
  HWY_INLINE Beam(const Packet& packet, const Tree& tree) {
    const Heading& h = packet.heading;
    Float first = unlimited;
    Float last = -unlimited;
    for (const int i : VectorsIn(packet.members.blocks)) {
      const ShearedRay ray = packet.lanes_from(i);
      const Mask live = ray.reach >= 0.0F;
      first = min(select(live, ray.origin.z, first), first);
      last = max(select(live, ray.origin.z + ray.reach, last), last);
    }
    start_ = std::max(lowest(first), h.sign > 0 ? tree.low[h.z] : -tree.high[h.z]);
    end_ = highest(last);
    end_ = std::min(end_ + std::abs(end_) * slack, h.sign > 0 ? tree.high[h.z] : -tree.low[h.z]);
    if (!empty()) fit_sides(packet);
  }

  bool empty() const { return !(start_ <= end_); }

  HWY_INLINE BoxTest test(const BoxLanes& box) const {
    const Float enter = max(box.low.z, start_) - start_;
    const Float leave = min(box.high.z, end_) - start_;
    const auto overlaps = [&](const Side& low, const Side& high, Float from, Float to) {
      return (from <= high.at_start + max(high.slope * enter, high.slope * leave)) &
             (to >= low.at_start + min(low.slope * enter, low.slope * leave));
    };
    return {(enter <= leave) & overlaps(low_[0], high_[0], box.low.x, box.high.x) &
                overlaps(low_[1], high_[1], box.low.y, box.high.y),
            enter};
  }

 private:
  /// Covers the rounding in the beam's arithmetic and in the rays' own.
  static constexpr float slack = 0x1p-20F;

  struct Side {
    float at_start;
    float slope;
  };

  struct Spread {
    Float low;
    Float high;

    HWY_INLINE void add(Mask live, Float origin, Float slope, Float run) {
      const Float at = origin + slope * run;
      const Float error = (abs(origin) + abs(run)) * slack;
      low = select(live, min(at - error, low), low);
      high = select(live, max(at + error, high), high);
    }
  };

  HWY_INLINE void fit_sides(const Packet& packet) {
    const Spread none{unlimited, -unlimited};
    std::array<Spread, 2> near{none, none};
    std::array<Spread, 2> far{none, none};
    for (const int i : VectorsIn(packet.members.blocks)) {
      const ShearedRay ray = packet.lanes_from(i);
      const Mask live = ray.reach >= 0.0F;
      near[0].add(live, ray.origin.x, ray.slope_x, start_ - ray.origin.z);
      near[1].add(live, ray.origin.y, ray.slope_y, start_ - ray.origin.z);
      far[0].add(live, ray.origin.x, ray.slope_x, end_ - ray.origin.z);
      far[1].add(live, ray.origin.y, ray.slope_y, end_ - ray.origin.z);
    }
    const float per_length = 1 / std::max(end_ - start_, 1e-15F);
    const auto side = [&](float from, float to) { return Side{from, (to - from) * per_length}; };
    for (int axis = 0; axis < 2; ++axis) {
      low_[axis] = side(lowest(near[axis].low), lowest(far[axis].low));
      high_[axis] = side(highest(near[axis].high), highest(far[axis].high));
    }
  }

  float start_;
  float end_;
  std::array<Side, 2> low_{};
  std::array<Side, 2> high_{};
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
