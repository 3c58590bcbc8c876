#include "renderer/trace/shadows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/trace/shadows.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/illumination-inl.h"
#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// Aims `shadow` at a lamp from those of the `lit` surfaces that it could shine on.
HWY_INLINE SampleSet aim(const Lamp& lamp, float reach, const Surfaces& surfaces,
                         const SampleSet& lit, Rays& shadow) {
  SampleSet facing;
  for (const int i : VectorsIn(lit.blocks)) {
    const Float3 to_lamp = towards(lamp, load(surfaces.position, i));
    Mask lanes = mask_of(lit, i) & (dot(load(surfaces.normal, i), to_lamp) > 0.0F);
    if (lamp.spot) lanes &= dot(normalize(to_lamp), lamp.axis) > lamp.outer_cosine - 1e-6F;
    facing.add(i, bits_of(lanes));
    store(towards(lamp, load(shadow.origin, i)), shadow.direction, i);
    store(select(lanes, Float(reach), no_ray), shadow.reach[i]);
  }
  shadow.blocks = facing.blocks;
  return facing;
}

/// For the grader, which asks what a program draws whose shadow rays skip their first `distance`.
void start_farther(float distance, const Lamp& lamp, const Rays& rays, const Surfaces& surfaces,
                   Rays& shadow) {
  for (const int i : VectorsIn(surfaces.found.blocks)) {
    const Float3 origin = just_before(rays, surfaces, i);
    store(origin + normalize(towards(lamp, origin)) * Float(distance), shadow.origin, i);
  }
}

std::vector<SampleSet> shadows(const Tracing& tracing, const Rays& rays, const Surfaces& surfaces,
                               std::uint64_t& ray_count) {
  const Lighting& lighting = tracing.lighting;
  Rays shadow;
  shadow.kind = RayKind::shadow;
  shadow.start = 0;
  SampleSet lit;
  for (const int i : VectorsIn(surfaces.found.blocks)) {
    store(just_before(rays, surfaces, i), shadow.origin, i);
    for_each_paint(lighting.materials, surfaces.material[i], lanes_of(surfaces.found, i),
                   [&](Mask lanes, const Paint& paint) {
                     if (!paint.unlit) lit.add(i, bits_of(lanes));
                   });
  }

  std::vector<SampleSet> reached(lighting.lamps.size());
  Hits blockers;
  for (std::size_t k = 0; k < reached.size(); ++k) {
    if (k % 16 == 15) tracing.control.check();
    const Lamp& lamp = lighting.lamps[k];
    if (lighting.ray_start > 0) start_farther(lighting.ray_start, lamp, rays, surfaces, shadow);
    const bool endless = lamp.directional || lighting.mistakes.shadow_past_light;
    const SampleSet facing =
        aim(lamp, endless ? unlimited : short_of_target, surfaces, lit, shadow);
    if (facing.blocks == 0) continue;
    ray_count += facing.count();
    tracing.intersector.intersect(shadow, blockers);
    for (const int i : VectorsIn(facing.blocks)) {
      reached[k].add(i, facing.from(i) & bits_of(equal(load(blockers.primitive[i]), no_hit)));
    }
  }
  return reached;
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

std::vector<SampleSet> trace_shadows(const Tracing& tracing, const Rays& rays,
                                     const Surfaces& surfaces, std::uint64_t& ray_count) {
  // Whatever the camera sees through, a culled face or its near plane, its own light does too.
  if (tracing.lighting.lit_from_eye && rays.kind == RayKind::camera) return {surfaces.found};
  return LAMBERT_KERNEL(shadows)(tracing, rays, surfaces, ray_count);
}

}  // namespace lambert
#endif
