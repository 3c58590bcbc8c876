#include "renderer/explain/explain.h"

#include <memory>

#include "renderer/explain/faces.h"
#include "renderer/explain/patches.h"
#include "renderer/explain/rays.h"
#include "renderer/frame/camera_rays.h"
#include "renderer/frame/write_color.h"
#include "renderer/frame/write_geometry.h"
#include "renderer/prepared_world.h"
#include "renderer/raster/strokes.h"

namespace lambert {
namespace {

/// A scene made ready for one view, with its parts open to inspection.
struct OpenScene {
  OpenScene(const Scene& scene, const Camera& camera, const Control& control)
      : prepared(std::make_shared<const Scene>(scene),
                 layout_for(camera, scene, lay_out(scene, control)), control),
        view(resolve_camera(camera, scene, world.layout().extent)),
        lighting(world, view),
        solution(prepared.solve(camera, control, [](const Solution& /*so_far*/) {})) {}

  PreparedWorld prepared;
  const World& world = prepared.world();
  const Intersector* intersector = prepared.intersector();
  View view;
  Lighting lighting;
  std::unique_ptr<const Solution> solution;
};

/// The tile that holds a pixel, drawn as a frame draws it, but shaded only around that pixel.
class PixelTile {
 public:
  PixelTile(const OpenScene& scene, int x, int y, int antialias, const Control& control)
      : scene_(scene),
        viewport_(scene.view, scene.world.scene(), scene.world.layout(), antialias),
        context_{scene.world, viewport_, scene.lighting, control},
        algorithm_(scene.prepared.algorithm(scene.solution.get())(context_)),
        pixel_{x * antialias, y * antialias, (x + 1) * antialias, (y + 1) * antialias} {
    const int side = viewport_.tile_side;
    const int left = pixel_.x0 / side * side;
    const int top = pixel_.y0 / side * side;
    tile_->area = Rect{left, top, left + side, top + side} & viewport_.area();
    algorithm_->find_hits(*tile_);
    for_each_batch(*tile_, [&](int batch) {
      if (!(tile_->area_of(batch) & pixel_).empty()) shade(batch);
    });
  }

  std::vector<SampleWorking> explain_samples() const {
    TermSplitter terms(context_);
    std::optional<RayFollower> follower;
    if (scene_.intersector != nullptr) follower.emplace(context_, *scene_.intersector);
    std::vector<SampleWorking> samples;
    for_each_slot([&](int x, int y, Slot slot) {
      const std::unique_ptr<const Probe> probe = probe_at(slot);
      SampleWorking& working = samples.emplace_back(
          follower ? explain_traced(*probe, slot, *follower)
                   : explain_raster_sample(context_, algorithm_->surface_options(), *probe, terms));
      working.at =
          (Vec2(x, y) + scene_.world.scene().conventions.pixel_center) / Vec2(viewport_.antialias);
    });
    return samples;
  }

  /// Comes after `explain_samples`, which needs the hits from under them.
  void draw_strokes() {
    StrokeLayer(scene_.world, viewport_, context_.control).draw(*tile_, true, false);
  }

  void read_color(Explanation& explanation) const {
    auto sample = explanation.samples.begin();
    for_each_slot([&](int /*x*/, int /*y*/, Slot slot) { (sample++)->color = color_at(slot); });

    const Scene& scene = scene_.world.scene();
    Frame frame = one_pixel();
    frame.color_channels = scene.transparent ? 4 : 3;
    frame.color.resize(frame.color_channels);
    frame.linear_color.resize(3);
    write_color(scene.conventions, viewport_.antialias, *pixel_alone(), frame);
    explanation.color.assign(frame.color.begin(), frame.color.end());
    for (int c = 0; c < 3; ++c) explanation.linear_color[c] = frame.linear_color[c];
  }

  /// The tile must have one sample a pixel.
  void read_geometry(Explanation& explanation) const {
    Frame frame = one_pixel();
    frame.depth.resize(1);
    frame.object_id.resize(1);
    frame.face_id.resize(1);
    write_geometry(scene_.world, viewport_, *pixel_alone(), frame);
    explanation.depth = frame.depth.front();
    explanation.name = {frame.object_id.front(), frame.face_id.front()};
  }

 private:
  void for_each_slot(const std::function<void(int, int, Slot)>& visit) const {
    for (int y = pixel_.y0; y < pixel_.y1; ++y) {
      for (int x = pixel_.x0; x < pixel_.x1; ++x) {
        visit(x, y, slot_at(x - tile_->area.x0, y - tile_->area.y0));
      }
    }
  }

  static Frame one_pixel() {
    Frame frame;
    frame.width = frame.height = 1;
    return frame;
  }

  /// The pixel's samples, moved to the corner of a tile of their own.
  std::unique_ptr<Tile> pixel_alone() const {
    auto alone = std::make_unique<Tile>();
    alone->area = {0, 0, pixel_.width(), pixel_.height()};
    for_each_slot([&](int x, int y, Slot from) {
      const int to = slot_at(x - pixel_.x0, y - pixel_.y0).index;
      set_sample(alone->color[0], to, color_at(from));
      alone->alpha[0][to] = tile_->alpha[from.batch][from.index];
      alone->hits[0].distance[to] = tile_->hits[from.batch].distance[from.index];
      alone->hits[0].primitive[to] = tile_->hits[from.batch].primitive[from.index];
    });
    return alone;
  }

  Color color_at(Slot slot) const { return sample_of(tile_->color[slot.batch], slot.index); }

  void shade(int batch) {
    const auto all = std::make_unique<Probe>();
    RayCounts uncounted;
    make_camera_rays(viewport_, tile_->area_of(batch), all->rays);
    find_surfaces(scene_.world, all->rays, algorithm_->surface_options(), tile_->hits[batch],
                  all->surfaces);
    algorithm_->shade(all->rays, all->surfaces, tile_->color[batch], uncounted);
    for_each_sample(all->surfaces.found, [&](int i) { tile_->alpha[batch][i] = 1; });
  }

  std::unique_ptr<Probe> probe_at(Slot slot) const {
    auto probe = std::make_unique<Probe>();
    probe->lane = slot.index;
    make_camera_rays(viewport_, tile_->area_of(slot.batch), probe->rays);
    const float reach = probe->rays.reach[slot.index];
    probe->rays.reach.fill(no_ray);
    probe->rays.reach[slot.index] = reach;
    probe->rays.blocks = block_of(slot.index);
    probe->hits = tile_->hits[slot.batch];
    SurfaceOptions options = algorithm_->surface_options();
    options.for_more_rays = true;  // To learn which side is seen.
    find_surfaces(scene_.world, probe->rays, options, probe->hits, probe->surfaces);
    return probe;
  }

  SampleWorking explain_traced(const Probe& probe, Slot slot, RayFollower& follower) const {
    const int bounces = scene_.solution ? 0 : scene_.world.scene().max_bounces;
    SampleWorking working{.ray = follower.follow(probe, nullptr, bounces)};
    if (scene_.solution) {
      explain_radiosity({scene_.world, scene_.lighting, *scene_.intersector, context_.control},
                        *scene_.solution, probe, color_at(slot), working);
    }
    return working;
  }

  const OpenScene& scene_;
  Viewport viewport_;
  ViewContext context_;
  std::unique_ptr<const Algorithm> algorithm_;
  Rect pixel_;  ///< Its samples.
  std::unique_ptr<Tile> tile_ = std::make_unique<Tile>();
};

}  // namespace

Explanation explain(const Scene& scene, const Camera& camera, int x, int y,
                    const Control& control) {
  const OpenScene open(scene, camera, control);
  PixelTile tile(open, x, y, scene.antialias, control);
  Explanation explanation{.x = x,
                          .y = y,
                          .renderer = scene.renderer,
                          .conventions = scene.conventions,
                          .samples = tile.explain_samples()};
  tile.draw_strokes();
  tile.read_color(explanation);
  if (scene.antialias == 1) {
    tile.read_geometry(explanation);
  } else {
    PixelTile centers(open, x, y, 1, control);
    centers.draw_strokes();
    centers.read_geometry(explanation);
  }
  return explanation;
}

}  // namespace lambert
