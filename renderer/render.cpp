#include "renderer/render.h"

#include <atomic>
#include <optional>

#include "renderer/frame/render_view.h"
#include "renderer/radiosity/radiosity.h"
#include "renderer/raster/z_buffer.h"
#include "renderer/trace/ray_tracer.h"
#include "renderer/trace/world_trees.h"

namespace lambert {

struct PreparedScene::State {
  State(const Scene& scene, const Control& control, PreviewSink preview_sink)
      : world(scene, control), preview(std::move(preview_sink)) {
    if (scene.renderer == Renderer::zbuffer) {
      algorithm = z_buffer();
      return;
    }
    trees = std::make_unique<const WorldTrees>(world, control);
    if (scene.renderer == Renderer::raytrace) {
      algorithm = ray_tracer(*trees);
    } else if (world.is_lit_from_camera()) {
      // The default light moves with the camera, so each view is solved when it is drawn.
      control.expect_pixels(scene.cameras.size() * Solution::work(scene.radiosity));
    } else {
      control.expect_pixels(Solution::work(scene.radiosity));
      solution = solve(scene.cameras.front(), control);
      algorithm = radiosity(*trees, *solution);
    }
  }

  std::unique_ptr<const Solution> solve(const Camera& camera, const Control& control) const {
    Control::Clock::time_point next_preview;
    const auto show = [&](const Solution& so_far) {
      const auto start = Control::Clock::now();
      if (!preview || start < next_preview) return;
      const Control uncounted(&control);
      preview(render_view(world, radiosity(*trees, so_far), camera, {.color = true}, uncounted));
      // Previews take at most a fifth of the time.
      const auto now = Control::Clock::now();
      next_preview = now + 4 * (now - start);
    };
    const View view = resolve_camera(camera, world.scene(), world.layout().extent);
    auto solved =
        std::make_unique<const Solution>(world, *trees, Lighting(world, view), control, show);
    if (solved->needed_clamp()) clamped = true;
    return solved;
  }

  World world;
  PreviewSink preview;
  std::unique_ptr<const WorldTrees> trees;
  std::unique_ptr<const Solution> solution;
  AlgorithmFactory algorithm;
  mutable std::atomic<bool> clamped = false;
};

PreparedScene::PreparedScene(const Scene& scene, const Control& control, const PreviewSink& preview)
    : state_(std::make_unique<const State>(scene, control, preview)) {}

PreparedScene::~PreparedScene() = default;

const Bounds& PreparedScene::bounds() const { return state_->world.layout().extent.bounds; }

std::vector<std::string> PreparedScene::warnings() const {
  if (!state_->clamped) return {};
  return {
      "light would never settle between surfaces that reflect all of it, so color × diffuse "
      "is held to 0.99 in each bounce; real walls reflect 0.9 or less"};
}

Frame PreparedScene::render(const Camera& camera, const Channels& channels,
                            const Control& control) const {
  const World& world = state_->world;

  if (state_->algorithm) return render_view(world, state_->algorithm, camera, channels, control);
  const std::unique_ptr<const Solution> own = state_->solve(camera, control);
  return render_view(world, radiosity(*state_->trees, *own), camera, channels, control);
}

Frame render(const Scene& scene, const Channels& channels) {
  const Control control;
  return PreparedScene(scene, control).render(scene.cameras.front(), channels, control);
}

}  // namespace lambert
