#include "renderer/radiosity/direct_light.h"

#include "renderer/trace/shadows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/radiosity/direct_light.cpp"
#include <hwy/foreach_target.h>

#include "renderer/radiosity/form_factor-inl.h"
#include "renderer/shading/illumination-inl.h"
#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// An area light's share is its exact form factor times the part of it that is in sight, so only
/// half shadows have any noise (Heitz, Hill and McGuire, "Combining Analytic Direct Illumination
/// and Stochastic Shadows", 2018).
class SoftShadows {
 public:
  SoftShadows(const Tracing& tracing, const Rays& rays, const Surfaces& surfaces,
              std::uint64_t& ray_count)
      : tracing_(tracing), surfaces_(surfaces), ray_count_(ray_count) {
    shadow_.kind = RayKind::shadow;
    shadow_.start = 0;
    for (const int i : VectorsIn(surfaces.found.blocks)) {
      store(just_before(rays, surfaces, i), shadow_.origin, i);
    }
  }

  void add(const AreaLight& source, int strata, Column3& light) {
    Column3 unshadowed;
    const SampleSet facing = find_unshadowed(source, unshadowed);
    // A few rays from each sample of a block meet the light at many points, and settle most blocks.
    constexpr int few = 2;
    sample(source.strata[few], facing, facing.blocks);
    if (strata > few) sample(source.strata[strata], facing, undecided(facing));
    for (const int i : VectorsIn(facing.blocks)) {
      const Float in_sight = load(seen_[i]) / max(load(aimed_[i]), 1e-37F);
      store_where(mask_of(facing, i), load(light, i) + load(unshadowed, i) * in_sight, light, i);
    }
  }

  /// One ray says only yes or no, however much its point of the light counts, and so would miss
  /// that the near part of a large light is the brightest. The samples therefore pool their rays.
  Color sum(const AreaLight& source, const Column3& shares) {
    Column3 unshadowed;
    const SampleSet facing = find_unshadowed(source, unshadowed);
    sample(source.strata[1], facing, facing.blocks);
    Color whole(0);
    Color seen(0);
    Color aimed(0);
    for_each_sample(facing, [&](int i) {
      const Color share = sample_of(shares, i);
      whole += share * sample_of(unshadowed, i);
      seen += share * seen_[i];
      aimed += share * aimed_[i];
    });
    return whole * (seen / glm::max(aimed, 1e-37F));
  }

 private:
  SampleSet find_unshadowed(const AreaLight& source, Column3& unshadowed) const {
    SampleSet facing;
    for (const int i : VectorsIn(surfaces_.found.blocks)) {
      const Mask found = mask_of(surfaces_.found, i);
      const Float3 position = load(shadow_.origin, i);
      const Float3 normal = load(surfaces_.normal, i);
      Float3 sum(0.0F);
      for (const EmittingTriangle& triangle : source.triangles) {
        sum += triangle.emission * form_factor(triangle, position, normal, found);
      }
      store(sum, unshadowed, i);
      facing.add(i, bits_of(largest(abs(sum)) > 0.0F));
    }
    return facing;
  }

  /// Blocks that are neither wholly lit nor wholly in shadow.
  Blocks undecided(const SampleSet& facing) const {
    Blocks some_lit = 0;
    Blocks some_hidden = 0;
    for (const int i : VectorsIn(facing.blocks)) {
      const Mask lanes = mask_of(facing, i);
      const Mask missed = lanes & equal(load(aimed_[i]), 0.0F);
      if (any(missed | (lanes & (load(seen_[i]) > 0.0F)))) some_lit |= block_of(i);
      if (any(missed | (lanes & (load(seen_[i]) < load(aimed_[i]))))) some_hidden |= block_of(i);
    }
    // A shadow's faint rim is easily missed, so a block also counts if a neighbour does.
    const Blocks mixed = some_lit & some_hidden;
    const Blocks wider = mixed | (mixed & 0x7777) << 1 | (mixed & 0xEEEE) >> 1;
    return (wider | wider << 4 | wider >> 4) & facing.blocks;
  }

  void sample(const std::vector<Stratum>& strata, const SampleSet& facing, Blocks blocks) {
    if (blocks == 0) return;
    tracing_.control.check();
    shadow_.blocks = blocks;
    for (const int i : VectorsIn(blocks)) {
      store(Float(0.0F), aimed_[i]);
      store(Float(0.0F), seen_[i]);
    }
    Column<float> weights;
    Hits blockers;
    for (std::uint32_t s = 0; s < strata.size(); ++s) {
      for (const int i : VectorsIn(blocks)) store(aim(strata[s], s, i, facing), weights[i]);
      tracing_.intersector.intersect(shadow_, blockers);
      for (const int i : VectorsIn(blocks)) {
        const Float weight = load(weights[i]);
        const Mask clear = equal(load(blockers.primitive[i]), no_hit);
        store(load(aimed_[i]) + weight, aimed_[i]);
        store(load(seen_[i]) + select(clear, weight, 0.0F), seen_[i]);
        ray_count_ += count(weight > 0.0F);
      }
    }
  }

  /// Returns how much each ray's point of the light counts: cos·cos/r².
  HWY_INLINE Float aim(const Stratum& stratum, std::uint32_t number, int i,
                       const SampleSet& facing) {
    // Each block and stratum deals its points out from another start, or a pattern would show.
    const std::uint32_t mixed = (number * blocks_per_batch + i / block_size + 1) * 0x9E3779B9U;
    const std::uint32_t first = ((mixed ^ mixed >> 15) * 0x85EBCA6BU >> 28) + i % block_size;
    const auto read = [first](const Stratum::Rows& rows) {
      return Float3(load(rows[0][first]), load(rows[1][first]), load(rows[2][first]));
    };
    const Float3 to_light = read(stratum.position) - load(shadow_.origin, i);
    const Float per_r2 = 1.0F / dot(to_light, to_light);
    const Float weight = max(dot(load(surfaces_.normal, i), to_light) * per_r2, 0.0F) *
                         max(-dot(read(stratum.normal), to_light) * per_r2, 0.0F);
    const Mask lanes = mask_of(facing, i) & (weight > 0.0F);
    store(to_light, shadow_.direction, i);
    store(select(lanes, Float(short_of_target), no_ray), shadow_.reach[i]);
    return select(lanes, weight, 0.0F);
  }

  const Tracing& tracing_;
  const Surfaces& surfaces_;
  std::uint64_t& ray_count_;
  Rays shadow_;
  Column<float> aimed_;
  Column<float> seen_;
};

void find_lamp_light(const Tracing& tracing, const Rays& rays, const Surfaces& surfaces,
                     Column3& light, std::uint64_t& shadow_rays) {
  static const Material white;
  const Paint matte(white, tracing.world.scene());
  const std::vector<SampleSet> reached = trace_shadows(tracing, rays, surfaces, shadow_rays);
  for (const int i : VectorsIn(surfaces.found.blocks)) {
    const LightSums sums = sum_lights(tracing.lighting, matte, lit_point(rays, surfaces, i),
                                      mask_of(surfaces.found, i),
                                      [&](std::size_t lamp) { return mask_of(reached[lamp], i); });
    store(sums.diffuse, light, i);
  }
}

void direct_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                  const Surfaces& surfaces, int strata, Column3& light,
                  std::uint64_t& shadow_rays) {
  find_lamp_light(tracing, rays, surfaces, light, shadow_rays);
  SoftShadows shadows(tracing, rays, surfaces, shadow_rays);
  for (const AreaLight& source : emitters.lights) shadows.add(source, strata, light);
}

Color summed_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                   const Surfaces& surfaces, const Column3& shares) {
  Column3 light;
  std::uint64_t uncounted = 0;
  find_lamp_light(tracing, rays, surfaces, light, uncounted);
  Color sum(0);
  for_each_sample(surfaces.found,
                  [&](int i) { sum += sample_of(shares, i) * sample_of(light, i); });
  SoftShadows shadows(tracing, rays, surfaces, uncounted);
  for (const AreaLight& source : emitters.lights) sum += shadows.sum(source, shares);
  return sum;
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void find_direct_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                       const Surfaces& surfaces, int strata, Column3& light,
                       std::uint64_t& shadow_rays) {
  LAMBERT_KERNEL(direct_light)(tracing, emitters, rays, surfaces, strata, light, shadow_rays);
}

Color sum_direct_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                       const Surfaces& surfaces, const Column3& shares) {
  return LAMBERT_KERNEL(summed_light)(tracing, emitters, rays, surfaces, shares);
}

}  // namespace lambert
#endif
