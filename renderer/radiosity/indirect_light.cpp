#include "renderer/radiosity/indirect_light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/radiosity/indirect_light.cpp"
#include <hwy/foreach_target.h>

#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// How far a patch's light spreads, in sizes of the patch.
constexpr float spread = 2;

class PatchBlend {
 public:
  PatchBlend(const Tracing& tracing, const Rays& rays, const Surfaces& surfaces)
      : tracing_(tracing), surfaces_(surfaces) {
    checks_.kind = RayKind::shadow;
    checks_.start = 0;
    Float3 low(Float{unlimited});
    Float3 high(Float{-unlimited});
    for (const int i : VectorsIn(surfaces.found.blocks)) {
      const Mask found = mask_of(surfaces.found, i);
      const Float3 origin = just_before(rays, surfaces, i);
      store(origin, checks_.origin, i);
      store(Float3(0.0F), sums_, i);
      store(Float(0.0F), weights_[i]);
      low = select(found, min(origin, low), low);
      high = select(found, max(origin, high), high);
    }
    low_ = {lowest(low.x), lowest(low.y), lowest(low.z)};
    high_ = {highest(high.x), highest(high.y), highest(high.z)};
  }

  void add_patches_of(const Solution& solution) {
    std::vector<std::int32_t> near;
    solution.patches().find_near(low_, high_, spread, near);
    for (const std::int32_t index : near) add(solution.patches().all()[index], surfaces_.found);
  }

  /// A point in a crack may see no patch. It then gathers light itself, and shares it with others.
  void fill_gaps(const Solution& solution) {
    SampleSet bare;
    for (const int i : VectorsIn(surfaces_.found.blocks)) {
      bare.add(i, surfaces_.found.from(i) & bits_of(equal(load(weights_[i]), 0.0F)));
    }
    for_each_sample(bare, [&](int i) {
      if (weights_[i] > 0) return;
      tracing_.control.check();
      Patch patch{};
      patch.size = std::max(lambert::largest(high_ - low_) / 4, 1e-12F);
      patch.site = patch.origin = sample_of(checks_.origin, i);
      patch.normal = sample_of(surfaces_.normal, i);
      patch.face_normal = unit_or_zero(sample_of(surfaces_.lift, i));
      patch.beacon = patch.origin + 8.0F * sample_of(surfaces_.lift, i);
      // It stands alone, where others blend with their neighbours, so it looks several times.
      constexpr int looks = 4;
      for (int look = 0; look < looks; ++look) {
        patch.indirect +=
            solution.outlook_of(patch, look, tracing_.control).all_light(solution.patches()) /
            float{looks};
      }
      add(patch, bare);
      if (weights_[i] > 0) return;
      set_sample(sums_, i, patch.indirect);
      weights_[i] = 1;
    });
  }

  void add_to(Column3& light) const {
    for (const int i : VectorsIn(surfaces_.found.blocks)) {
      store(load(light, i) + load(sums_, i) * (1.0F / load(weights_[i])), light, i);
    }
  }

 private:
  void add(const Patch& patch, const SampleSet& samples) {
    const float radius = spread * patch.size;
    const glm::vec3 gap = glm::max(glm::max(low_ - patch.site, patch.site - high_), 0.0F);
    if (glm::dot(gap, gap) >= radius * radius) return;

    Column<float> weights;
    checks_.blocks = 0;
    for (const int i : VectorsIn(samples.blocks)) {
      const Float weight = select(mask_of(samples, i), weight_of(patch, i), 0.0F);
      store(weight, weights[i]);
      if (any(weight > 0.0F)) checks_.blocks |= block_of(i);
    }
    if (checks_.blocks == 0) return;
    for (const int i : VectorsIn(checks_.blocks)) {
      store(patch.beacon - load(checks_.origin, i), checks_.direction, i);
      store(select(load(weights[i]) > 0.0F, Float(past_beacon), no_ray), checks_.reach[i]);
    }
    Hits blockers;
    tracing_.intersector.intersect(checks_, blockers);
    for (const int i : VectorsIn(checks_.blocks)) {
      const Float weight =
          select(equal(load(blockers.primitive[i]), no_hit), load(weights[i]), 0.0F);
      store(load(sums_, i) + patch.indirect * weight, sums_, i);
      store(load(weights_[i]) + weight, weights_[i]);
    }
  }

  /// Fades smoothly with distance, with height above the patch, and as the normals part. Small
  /// patches outweigh large ones.
  HWY_INLINE Float weight_of(const Patch& patch, int i) const {
    const float per_radius = 1 / (spread * patch.size);
    const Float3 offset = (load(checks_.origin, i) - patch.site) * per_radius;
    const Float height = dot(offset, patch.normal);
    const Float near = max(1.0F - dot(offset, offset) - 8.0F * height * height, 0.0F);
    const Float aligned = max(dot(load(surfaces_.normal, i), patch.normal) - 0.4F, 0.0F) * near;
    return aligned * aligned * aligned * (per_radius * per_radius);
  }

  const Tracing& tracing_;
  const Surfaces& surfaces_;
  Rays checks_;
  glm::vec3 low_;
  glm::vec3 high_;
  Column3 sums_;
  Column<float> weights_;
};

void indirect_light(const Tracing& tracing, const Solution& solution, const Rays& rays,
                    const Surfaces& surfaces, Column3& light) {
  PatchBlend blend(tracing, rays, surfaces);
  blend.add_patches_of(solution);
  blend.fill_gaps(solution);
  blend.add_to(light);
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void add_indirect_light(const Tracing& tracing, const Solution& solution, const Rays& rays,
                        const Surfaces& surfaces, Column3& light) {
  LAMBERT_KERNEL(indirect_light)(tracing, solution, rays, surfaces, light);
}

}  // namespace lambert
#endif
