#include "renderer/prepared_world.h"

#include "renderer/radiosity/radiosity.h"
#include "renderer/raster/z_buffer.h"
#include "renderer/trace/ray_tracer.h"

namespace lambert {

PreparedWorld::PreparedWorld(std::shared_ptr<const Scene> scene, Layout layout,
                             const Control& control)
    : world_(std::move(scene), std::move(layout), control) {
  if (world_.scene().renderer != Renderer::zbuffer) trees_.emplace(world_, control);
}

std::unique_ptr<const Solution> PreparedWorld::solve(const Camera& camera, const Control& control,
                                                     const Solution::Observer& observer) const {
  if (!trees_ || world_.scene().renderer != Renderer::radiosity) return nullptr;
  const View view = resolve_camera(camera, world_.scene(), world_.layout().extent);
  return std::make_unique<const Solution>(world_, *trees_, Lighting(world_, view), control,
                                          observer);
}

AlgorithmFactory PreparedWorld::algorithm(const Solution* solution) const {
  if (!trees_) return z_buffer();
  return solution != nullptr ? radiosity(*trees_, *solution) : ray_tracer(*trees_);
}

}  // namespace lambert
