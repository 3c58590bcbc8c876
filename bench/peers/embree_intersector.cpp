#include "bench/peers/embree_intersector.h"

#include <algorithm>
#include <cstddef>

namespace lambert::bench {
namespace {

/// Makes Embree's calls, whose last arguments differ between its versions.
class Query {
 public:
  Query(RTCScene scene, bool coherent) : scene_(scene) {
#if RTC_VERSION_MAJOR >= 4
    rtcInitIntersectArguments(&nearest_);
    rtcInitOccludedArguments(&any_);
    if (coherent) nearest_.flags = any_.flags = RTC_RAY_QUERY_FLAG_COHERENT;
#else
    rtcInitIntersectContext(&context_);
    if (coherent) context_.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
#endif
  }

  /// A packet has a `valid` mask, and a single ray has none.
  template <auto Intersect, auto Occluded>
  void trace(bool shadow, auto& rays, auto... valid) {
#if RTC_VERSION_MAJOR >= 4
    shadow ? Occluded(valid..., scene_, &rays.ray, &any_)
           : Intersect(valid..., scene_, &rays, &nearest_);
#else
    shadow ? Occluded(valid..., scene_, &context_, &rays.ray)
           : Intersect(valid..., scene_, &context_, &rays);
#endif
  }

 private:
  RTCScene scene_;
#if RTC_VERSION_MAJOR >= 4
  RTCIntersectArguments nearest_{};
  RTCOccludedArguments any_{};
#else
  RTCIntersectContext context_{};
#endif
};

/// Embree's packets of every width, and its single ray, lay their fields out alike.
template <int Width>
struct alignas(std::max(16, 4 * Width)) Packet {
  template <class T>
  using Lanes = std::array<T, Width>;

  std::array<Lanes<float>, 3> origin;
  Lanes<float> start;
  std::array<Lanes<float>, 3> direction;
  Lanes<float> time, reach;
  Lanes<unsigned> mask, id, flags;

  std::array<Lanes<float>, 5> normal_and_uv;
  Lanes<unsigned> primitive, geometry, instance;
  std::array<Lanes<unsigned>, 4> room_for_later_versions;

  Lanes<int> valid;

  /// Returns whether it got any ray.
  bool load(const Rays& rays, int first) {
    int any = 0;
    for (int i = 0; i < Width; ++i) any |= valid[i] = rays.reach[first + i] > 0 ? -1 : 0;
    std::copy_n(&rays.reach[first], Width, reach.begin());
    for (int axis = 0; axis < 3; ++axis) {
      std::copy_n(&rays.origin[axis][first], Width, origin[axis].begin());
      std::copy_n(&rays.direction[axis][first], Width, direction[axis].begin());
    }
    start.fill(rays.start);
    time.fill(0);
    mask.fill(~0U);
    flags.fill(0);
    geometry.fill(RTC_INVALID_GEOMETRY_ID);
    instance.fill(RTC_INVALID_GEOMETRY_ID);
    return any != 0;
  }

  void store_nearest(const std::int32_t* first_primitives, Hits& hits, int first) const {
    std::copy_n(reach.begin(), Width, &hits.distance[first]);
    Lanes<std::int32_t> found;
    for (int i = 0; i < Width; ++i) {
      const bool hit = geometry[i] != RTC_INVALID_GEOMETRY_ID;
      const unsigned top = instance[i] != RTC_INVALID_GEOMETRY_ID ? instance[i] : geometry[i];
      const unsigned number = first_primitives[hit ? static_cast<int>(top) : 0] + primitive[i];
      found[i] = hit ? static_cast<std::int32_t>(number) : no_hit;
    }
    std::ranges::copy(found, &hits.primitive[first]);
  }

  /// Embree marks a blocked ray with a reach of minus infinity, and does not say what blocked it.
  void store_blocked(Hits& hits, int first) const {
    for (int i = 0; i < Width; ++i) hits.primitive[first + i] = reach[i] < no_ray ? 0 : no_hit;
  }
};

template <int Width, class Native, auto Intersect, auto Occluded>
void trace_batch(const EmbreeScene& scene, Query query, const Rays& rays, Hits& hits) {
  static_assert(offsetof(Packet<Width>, instance) == offsetof(Native, hit.instID));
  static_assert(offsetof(Packet<Width>, valid) >= sizeof(Native));
  const bool shadow = rays.kind == RayKind::shadow;
  for (Blocks blocks = rays.blocks; blocks != 0;) {
    const int block = take_lowest(blocks);
    for (int first = block * block_size; first < (block + 1) * block_size; first += Width) {
      Packet<Width> packet;
      if (packet.load(rays, first)) {
        auto& native = reinterpret_cast<Native&>(packet);
        if constexpr (Width == 1) {
          query.trace<Intersect, Occluded>(shadow, native);
        } else {
          query.trace<Intersect, Occluded>(shadow, native, packet.valid.data());
        }
      }
      shadow ? packet.store_blocked(hits, first)
             : packet.store_nearest(scene.first_primitives().data(), hits, first);
    }
  }
}

}  // namespace

void EmbreeIntersector::intersect(const Rays& rays, Hits& hits) const {
  const EmbreeMode mode = modes_.at(static_cast<std::size_t>(rays.kind));
  // Debian's Embree 3.13 never returns from some coherent packets of shadow rays among instances.
  const bool would_hang =
      RTC_VERSION_MAJOR == 3 && rays.kind == RayKind::shadow && scene_.has_instances();
  const Query query(scene_.handle(), mode == EmbreeMode::coherent_packets && !would_hang);
  if (mode == EmbreeMode::single_rays) {
    trace_batch<1, RTCRayHit, rtcIntersect1, rtcOccluded1>(scene_, query, rays, hits);
  } else if (packet_width_ == 16) {
    trace_batch<16, RTCRayHit16, rtcIntersect16, rtcOccluded16>(scene_, query, rays, hits);
  } else if (packet_width_ == 8) {
    trace_batch<8, RTCRayHit8, rtcIntersect8, rtcOccluded8>(scene_, query, rays, hits);
  } else {
    trace_batch<4, RTCRayHit4, rtcIntersect4, rtcOccluded4>(scene_, query, rays, hits);
  }
}

}  // namespace lambert::bench
