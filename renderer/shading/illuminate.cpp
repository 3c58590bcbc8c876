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
    const Mask found = mask_of(surfaces.found.from(i));
    const Mask prelit = mask_of(surfaces.prelit.from(i));
    const Mask active = found ^ prelit;
    Float3 color = lighting.background;
    if (any(prelit)) color = select(prelit, load(surfaces.tint, i), color);
    if (any(active)) {
      const LitPoint point = lit_point(rays, surfaces, i);
      const LightSums light = sum_lights(lighting, point, active, [&](std::size_t lamp) {
        return reached.empty() ? active : mask_of(reached[lamp].from(i));
      });
      for_each_paint(
          lighting.materials, point.material, active, [&](Mask lanes, const Paint& paint) {
            color = select(lanes, local_color(paint, load(surfaces.tint, i), light), color);
          });
    }
    store(color, colors, i);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(illuminate_batch);

void illuminate(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                std::span<const SampleSet> reached, Column3& colors) {
  HWY_DYNAMIC_DISPATCH(illuminate_batch)(lighting, rays, surfaces, reached, colors);
}

}  // namespace lambert
#endif
