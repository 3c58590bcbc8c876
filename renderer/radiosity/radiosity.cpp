#include "renderer/radiosity/radiosity.h"

#include "renderer/frame/camera_rays.h"
#include "renderer/radiosity/direct_light.h"
#include "renderer/radiosity/indirect_light.h"

namespace lambert {
namespace {

class Radiosity : public Algorithm {
 public:
  Radiosity(const ViewContext& context, const Intersector& intersector, const Solution& solution)
      : view_(context.viewport),
        tracing_{context.world, context.lighting, intersector, context.control},
        solution_(solution) {}

  void find_hits(Tile& tile) const override {
    trace_camera_rays(view_, tracing_.intersector, tile);
  }

  SurfaceOptions surface_options() const override {
    return {.view = &view_, .for_more_rays = true};
  }

  /// colour = emission + K_d·B·(light received)
  void shade(const Rays& rays, const Surfaces& surfaces, Column3& colors,
             RayCounts& counts) const override {
    for (int c = 0; c < 3; ++c) colors[c].fill(tracing_.lighting.background[c]);
    if (surfaces.found.blocks == 0) return;

    // The samples of one pixel share the work of a soft shadow.
    const int strata = std::max(3, 10 - 2 * view_.antialias);
    Column3 received;
    find_direct_light(tracing_, solution_.emitters(), rays, surfaces, strata, received,
                      counts.shadow);
    if (solution_.has_indirect_light())
      add_indirect_light(tracing_, solution_, rays, surfaces, received);

    for_each_sample(surfaces.found, [&](int i) {
      const Paint& paint = tracing_.lighting.materials[surfaces.material[i]];
      const Color base = paint.color * sample_of(surfaces.tint, i);
      const Color emission = surfaces.from_front.has(i) ? paint.emission : Color(0);
      set_sample(colors, i,
                 paint.unlit ? base : emission + paint.diffuse * base * sample_of(received, i));
    });
  }

 private:
  const Viewport& view_;
  Tracing tracing_;
  const Solution& solution_;
};

}  // namespace

AlgorithmFactory radiosity(const Intersector& intersector, const Solution& solution) {
  return [&](const ViewContext& context) {
    return std::make_unique<const Radiosity>(context, intersector, solution);
  };
}

}  // namespace lambert
