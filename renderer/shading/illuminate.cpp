#include "renderer/shading/illuminate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/shading/illuminate.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/illumination-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

void illuminate_batch(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                      std::span<const SampleSet> reached, Column3& colors) {
  for (const int i : VectorsIn(rays.blocks & ~surfaces.found.blocks)) {
    store(lighting.background, colors, i);
  }
  for (const int i : VectorsIn(surfaces.found.blocks)) {
    const std::uint32_t prelit = lanes_of(surfaces.prelit, i);
    const std::uint32_t active = lanes_of(surfaces.found, i) ^ prelit;
    Float3 color = lighting.background;
    if (prelit != 0) color = select(mask_of(prelit), load(surfaces.tint, i), color);
    for_each_paint(
        lighting.materials, surfaces.material[i], active, [&](Mask lanes, const Paint& paint) {
          const LightSums light = sum_lights(
              lighting, paint, lit_point(rays, surfaces, i), lanes, [&](std::size_t lamp) {
                return reached.empty() ? lanes : mask_of(reached[lamp], i);
              });
          color = select(lanes, local_color(paint, load(surfaces.tint, i), light), color);
        });
    store(color, colors, i);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void illuminate(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                std::span<const SampleSet> reached, Column3& colors) {
  LAMBERT_KERNEL(illuminate_batch)(lighting, rays, surfaces, reached, colors);
}

}  // namespace lambert
#endif
