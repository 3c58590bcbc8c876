#include "renderer/trace/ray_tracer.h"

#include <algorithm>

#include "renderer/frame/camera_rays.h"
#include "renderer/shading/illuminate.h"
#include "renderer/trace/bounces.h"
#include "renderer/trace/shadows.h"

namespace lambert {
namespace {

class RayTracer : public Algorithm {
 public:
  RayTracer(const ViewContext& context, const Intersector& intersector)
      : context_(context),
        scene_(context.world.scene()),
        intersector_(intersector),
        max_bounces_(std::ranges::any_of(context.world.materials(), &Paint::bounces)
                         ? scene_.max_bounces
                         : 0) {}

  void find_hits(Tile& tile) const override {
    trace_camera_rays(context_.viewport, intersector_, tile);
  }

  SurfaceOptions surface_options() const override {
    return {.view = &context_.viewport, .for_more_rays = true};
  }

  void shade(const Rays& rays, const Surfaces& surfaces, Column3& colors,
             RayCounts& counts) const override {
    gather_light(rays, surfaces, {nullptr, max_bounces_}, colors, counts);
  }

 private:
  struct Path {
    const Column<float>* weight;  ///< How much each ray counts in its sample; none means fully.
    int bounces_left;
  };

  /// colour = local + K_r·(colour along the mirror ray) + K_t·(colour along the refracted ray)
  void gather_light(const Rays& rays, const Surfaces& surfaces, const Path& path, Column3& colors,
                    RayCounts& counts) const {
    const Lighting& lighting = context_.lighting;
    std::vector<SampleSet> reached;
    if (scene_.shadows && surfaces.found.blocks != 0) {
      reached = trace_shadows({context_.world, lighting, intersector_, context_.control}, rays,
                              surfaces, counts.shadow);
    }
    illuminate(lighting, rays, surfaces, reached, colors);
    if (path.bounces_left == 0) return;

    Bounce mirror;
    Bounce glass;
    make_bounces(lighting, rays, surfaces, path.weight, colors, mirror, glass);
    counts.reflection += mirror.samples.count();
    counts.refraction += glass.samples.count();
    follow(mirror, path.bounces_left - 1, colors, counts);
    follow(glass, path.bounces_left - 1, colors, counts);
  }

  void follow(const Bounce& bounce, int bounces_left, Column3& colors, RayCounts& counts) const {
    if (bounce.rays.blocks == 0) return;
    context_.control.check();
    Hits hits;
    Surfaces surfaces;
    Column3 seen;
    intersector_.intersect(bounce.rays, hits);
    find_surfaces(context_.world, bounce.rays, {.for_more_rays = true}, hits, surfaces);
    gather_light(bounce.rays, surfaces, {&bounce.weight, bounces_left}, seen, counts);
    add_share(bounce, seen, colors);
  }

  ViewContext context_;
  const Scene& scene_;
  const Intersector& intersector_;
  int max_bounces_;
};

}  // namespace

AlgorithmFactory ray_tracer(const Intersector& intersector) {
  return [&intersector](const ViewContext& context) {
    return std::make_unique<const RayTracer>(context, intersector);
  };
}

}  // namespace lambert
