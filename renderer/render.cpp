#include "renderer/render.h"

#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "renderer/frame/render_view.h"
#include "renderer/prepared_world.h"

namespace lambert {

class PreparedScene::State {
 public:
  State(const Scene& scene, const Control& control, PreviewSink preview)
      : scene_(std::make_shared<const Scene>(scene)),
        typical_(lay_out(scene, control)),
        preview_(std::move(preview)) {
    const Camera& camera = scene.cameras.front();
    prepared_ = prepare(layout_for(camera, scene, typical_), control);
    // The default light moves with the camera, so each view is then solved when it is drawn.
    const bool solves_each_view = prepared_->world().is_lit_from_camera();
    if (scene.renderer == Renderer::radiosity) {
      control.expect_pixels((solves_each_view ? scene.cameras.size() : 1) *
                            Solution::work(scene.radiosity));
    }
    if (!solves_each_view) solution_ = solve(*prepared_, camera, control);
  }

  const Bounds& bounds() const { return typical_.extent.bounds; }
  bool needed_clamp() const { return needed_clamp_; }

  Frame render(const Camera& camera, const Channels& channels, const Control& control) {
    if (typical_.outliers.empty()) return draw(camera, channels, control);
    const Layout layout = layout_for(camera, *scene_, typical_);
    // A thread that holds the lock must not take up another view while it waits for its tiles.
    return tbb::this_task_arena::isolate([&] {
      if (const std::shared_lock reading(lock_); is_prepared_in(layout)) {
        return draw(camera, channels, control);
      }
      const std::scoped_lock writing(lock_);
      if (!is_prepared_in(layout)) move_to(layout, camera, control);
      return draw(camera, channels, control);
    });
  }

 private:
  std::unique_ptr<const PreparedWorld> prepare(const Layout& layout, const Control& control) const {
    return std::make_unique<const PreparedWorld>(scene_, layout, control);
  }

  bool is_prepared_in(const Layout& layout) const {
    return prepared_ && prepared_->world().layout().origin == layout.origin;
  }

  /// The old world goes first, so that a job never needs the memory for two.
  void move_to(const Layout& layout, const Camera& camera, const Control& control) {
    solution_.reset();
    prepared_.reset();
    const Control uncounted(&control);
    std::unique_ptr<const PreparedWorld> moved = prepare(layout, uncounted);
    if (!moved->world().is_lit_from_camera()) solution_ = solve(*moved, camera, uncounted);
    prepared_ = std::move(moved);
  }

  std::unique_ptr<const Solution> solve(const PreparedWorld& prepared, const Camera& camera,
                                        const Control& control) {
    Control::Clock::time_point next_preview;
    auto solution = prepared.solve(camera, control, [&](const Solution& so_far) {
      const auto start = Control::Clock::now();
      if (!preview_ || start < next_preview) return;
      const Control uncounted(&control);
      preview_(render_view(prepared.world(), prepared.algorithm(&so_far), camera, {.color = true},
                           uncounted));
      // Previews take at most a fifth of the time.
      const auto now = Control::Clock::now();
      next_preview = now + 4 * (now - start);
    });
    if (solution && solution->needed_clamp()) needed_clamp_ = true;
    return solution;
  }

  Frame draw(const Camera& camera, const Channels& channels, const Control& control) {
    const auto own = solution_ ? nullptr : solve(*prepared_, camera, control);
    return render_view(prepared_->world(), prepared_->algorithm(own ? own.get() : solution_.get()),
                       camera, channels, control);
  }

  std::shared_ptr<const Scene> scene_;
  Layout typical_;
  PreviewSink preview_;
  std::shared_mutex lock_;  ///< Over the next two, which change only in a scene with outliers.
  std::unique_ptr<const PreparedWorld> prepared_;
  std::unique_ptr<const Solution> solution_;  ///< Where one serves all views.
  std::atomic<bool> needed_clamp_ = false;
};

PreparedScene::PreparedScene(const Scene& scene, const Control& control, const PreviewSink& preview)
    : state_(std::make_unique<State>(scene, control, preview)) {}

PreparedScene::~PreparedScene() = default;

const Bounds& PreparedScene::bounds() const { return state_->bounds(); }

std::vector<std::string> PreparedScene::warnings() const {
  if (!state_->needed_clamp()) return {};
  return {
      "light would never settle between surfaces that reflect all of it, so color × diffuse "
      "is held to 0.99 in each bounce; real walls reflect 0.9 or less"};
}

Frame PreparedScene::render(const Camera& camera, const Channels& channels,
                            const Control& control) const {
  return state_->render(camera, channels, control);
}

Frame render(const Scene& scene, const Channels& channels) {
  const Control control;
  return PreparedScene(scene, control).render(scene.cameras.front(), channels, control);
}

}  // namespace lambert
