#include "renderer/render.h"

#include <optional>

#include "renderer/frame/render_view.h"
#include "renderer/raster/z_buffer.h"
#include "renderer/trace/ray_tracer.h"
#include "renderer/trace/world_trees.h"

namespace lambert {

struct PreparedScene::State {
  State(const Scene& scene, const Control& control) : world(scene, control) {
    if (scene.renderer == Renderer::zbuffer) {
      algorithm = z_buffer();
    } else {
      algorithm = ray_tracer(trees.emplace(world, control));
    }
  }

  World world;
  std::optional<WorldTrees> trees;
  AlgorithmFactory algorithm;
};

PreparedScene::PreparedScene(const Scene& scene, const Control& control)
    : state_(std::make_unique<const State>(scene, control)) {}

PreparedScene::~PreparedScene() = default;

const Bounds& PreparedScene::bounds() const { return state_->world.layout().extent.bounds; }

Frame PreparedScene::render(const Camera& camera, const Channels& channels,
                            Control& control) const {
  return render_view(state_->world, state_->algorithm, camera, channels, control);
}

Frame render(const Scene& scene, const Channels& channels) {
  Control control;
  return PreparedScene(scene, control).render(scene.cameras.front(), channels, control);
}

}  // namespace lambert
