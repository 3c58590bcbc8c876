#include "renderer/trace/bounces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/trace/bounces.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/illumination-inl.h"
#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A ray that counts for less than this in its sample is not worth tracing.
constexpr float least_weight = 0x1p-12F;

HWY_INLINE void launch(Bounce& bounce, int i, const Ray& ray, const Float3& share, Float weight) {
  const Float own_weight = weight * largest(abs(share));
  const Mask lanes = own_weight >= least_weight;
  store(ray.origin, bounce.rays.origin, i);
  store(ray.direction, bounce.rays.direction, i);
  store(select(lanes, Float(unlimited), no_ray), bounce.rays.reach[i]);
  store(share, bounce.share, i);
  store(own_weight, bounce.weight[i]);
  bounce.samples.add(i, bits_of(lanes));
}

void bounce_batch(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                  const Column<float>* weight, Column3& colors, Bounce& mirror, Bounce& glass) {
  for (const int i : VectorsIn(surfaces.found.blocks)) {
    const Mask found = mask_of(surfaces.found, i);
    Float3 mirror_share(0.0F);
    Float3 glass_share(0.0F);
    Float ior = 1.0F;
    for_each_paint(lighting.materials, surfaces.material[i], lanes_of(surfaces.found, i),
                   [&](Mask lanes, const Paint& paint) {
                     if (!paint.bounces()) return;
                     store_where(lanes, load(colors, i) * paint.local_share, colors, i);
                     mirror_share = select(lanes, paint.mirror_share, mirror_share);
                     glass_share = select(lanes, paint.glass_share, glass_share);
                     ior = select(lanes, paint.ior, ior);
                   });

    const Float3 d = normalize(load(rays.direction, i));
    const Float3 n = load(surfaces.normal, i);
    const Float cos_in = -dot(d, n);
    // Snell's law, with eta the index that the ray leaves over the one that it enters.
    const Float eta = select(mask_of(surfaces.from_front, i), 1.0F / ior, ior);
    const Float cos_out_squared = 1.0F - eta * eta * (1.0F - cos_in * cos_in);
    const Mask total_reflection = cos_out_squared < 0.0F;
    const Float3 reflected = d + n * (2.0F * cos_in);
    const Float3 refracted = d * eta + n * (eta * cos_in - sqrt(max(cos_out_squared, 0.0F)));

    const Float so_far = select(found, weight != nullptr ? load((*weight)[i]) : 1.0F, 0.0F);
    launch(mirror, i, {just_before(rays, surfaces, i), reflected},
           select(total_reflection, mirror_share + glass_share, mirror_share), so_far);
    launch(glass, i, {just_behind(rays, surfaces, i), refracted},
           select(total_reflection, Float3(0.0F), glass_share), so_far);
  }
  for (Bounce* bounce : {&mirror, &glass}) {
    bounce->rays.kind = RayKind::bounce;
    bounce->rays.blocks = bounce->samples.blocks;
    bounce->rays.start = lighting.ray_start;
  }
}

void add_shares(const Bounce& bounce, const Column3& seen, Column3& colors) {
  for (const int i : VectorsIn(bounce.samples.blocks)) {
    store_where(mask_of(bounce.samples, i), load(colors, i) + load(bounce.share, i) * load(seen, i),
                colors, i);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void make_bounces(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                  const Column<float>* weight, Column3& colors, Bounce& mirror, Bounce& glass) {
  LAMBERT_KERNEL(bounce_batch)(lighting, rays, surfaces, weight, colors, mirror, glass);
}

void add_share(const Bounce& bounce, const Column3& seen, Column3& colors) {
  LAMBERT_KERNEL(add_shares)(bounce, seen, colors);
}

}  // namespace lambert
#endif
