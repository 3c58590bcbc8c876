#include "renderer/radiosity/survey.h"

#include "renderer/base/parallel.h"
#include "renderer/radiosity/direct_light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/radiosity/survey.cpp"
#include <hwy/foreach_target.h>

#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// In sizes of its patch: high enough to be seen around a curved surface.
constexpr float beacon_height = 0.4F;

/// Makes as if a short ray had just hit each patch at its site.
void arrive_at(std::span<const Patch> patches, Rays& rays, Hits& hits) {
  rays.kind = RayKind::bounce;
  rays.blocks = all_blocks;
  rays.start = 0;
  for (int i = 0; i < batch_size; ++i) {
    const Patch& patch = patches[std::min<std::size_t>(i, patches.size() - 1)];
    set_sample(rays.origin, i, patch.site + patch.face_normal * patch.size);
    set_sample(rays.direction, i, -patch.face_normal);
    rays.reach[i] = i < std::ssize(patches) ? unlimited : no_ray;
    hits.distance[i] = patch.size;
    hits.primitive[i] = patch.primitive;
  }
}

void survey_batch(const Tracing& tracing, const Emitters& emitters, std::span<Patch> patches) {
  Rays rays;
  Hits hits;
  Surfaces surfaces;
  Column3 direct;
  std::uint64_t shadow_rays = 0;
  arrive_at(patches, rays, hits);
  find_surfaces(tracing.world, rays, {.for_more_rays = true}, hits, surfaces);
  find_direct_light(tracing, emitters, rays, surfaces, 4, direct, shadow_rays);

  // The way back shows how much room there is for the beacon.
  rays.blocks = surfaces.found.blocks;
  for (const int i : VectorsIn(rays.blocks)) {
    store(just_before(rays, surfaces, i), rays.origin, i);
    store(-load(rays.direction, i), rays.direction, i);
  }
  tracing.intersector.intersect(rays, hits);

  for (int i = 0; i < std::ssize(patches); ++i) {
    Patch& patch = patches[i];
    patch.normal = sample_of(surfaces.normal, i);
    patch.origin = sample_of(rays.origin, i);
    patch.beacon = patch.origin +
                   patch.face_normal * std::min(beacon_height * patch.size, hits.distance[i] / 2);
    patch.reflectance = reflectance_at(tracing.world, surfaces, i);
    patch.direct = patch.direct_from_afar = sample_of(direct, i);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void survey(const Tracing& tracing, const Emitters& emitters, std::span<Patch> patches) {
  parallel_ranges(
      patches.size(), batch_size, tracing.control, [&](std::size_t first, std::size_t end) {
        LAMBERT_KERNEL(survey_batch)(tracing, emitters, patches.subspan(first, end - first));
      });
}

}  // namespace lambert
#endif
