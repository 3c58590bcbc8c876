#include "renderer/frame/render_view.h"

#include <atomic>
#include <mutex>

#include "renderer/base/parallel.h"
#include "renderer/frame/camera_rays.h"
#include "renderer/frame/write_color.h"
#include "renderer/frame/write_geometry.h"
#include "renderer/raster/strokes.h"

namespace lambert {
namespace {

bool wants_color(const Channels& channels) { return channels.color || channels.linear_color; }

bool wants_geometry(const Channels& channels) {
  return channels.depth || channels.range || channels.normal || channels.object_id ||
         channels.face_id;
}

Frame allocate_frame(const Scene& scene, const Channels& channels) {
  Frame frame;
  frame.width = scene.width;
  frame.height = scene.height;
  frame.color_channels = scene.transparent ? 4 : 3;
  const std::size_t pixels = static_cast<std::size_t>(scene.width) * scene.height;
  if (channels.color) frame.color.resize(pixels * frame.color_channels);
  if (channels.linear_color) frame.linear_color.resize(pixels * 3);
  if (channels.depth) frame.depth.resize(pixels);
  if (channels.range) frame.range.resize(pixels);
  if (channels.normal) frame.normal.resize(pixels * 3);
  if (channels.object_id) frame.object_id.resize(pixels);
  if (channels.face_id) frame.face_id.resize(pixels);
  return frame;
}

/// Whether any object in the tile is bright enough to reach a byte.
bool shows_light(const Tile& tile) {
  bool found = false;
  for_each_batch(tile, [&](int batch) {
    const Column3& color = tile.color[batch];
    for (int i = 0; i < batch_size && !found; ++i) {
      found = tile.hits[batch].primitive[i] != no_hit &&
              std::max({color[0][i], color[1][i], color[2][i]}) >= 0.5F / 255;
    }
  });
  return found;
}

/// One sweep over the tiles of a grid of samples.
class Pass {
 public:
  struct Goal {
    int antialias;
    bool color;
    bool geometry;
    bool reports_progress;
  };

  Pass(const World& world, const AlgorithmFactory& make_algorithm, const Goal& goal, Frame& frame,
       const Control& control)
      : world_(world),
        goal_(goal),
        frame_(frame),
        control_(control),
        viewport_(frame.view, world.scene(), world.layout(), goal.antialias),
        lighting_(world, frame.view),
        algorithm_(make_algorithm({world, viewport_, lighting_, control})),
        strokes_(world, viewport_, control),
        options_(algorithm_->surface_options()) {
    if (!goal.color) options_ = {.view = &viewport_, .interpolation = options_.interpolation};
    nothing_.primitive.fill(no_hit);
    nothing_.distance.fill(std::numeric_limits<float>::infinity());
    for (int c = 0; c < 3; ++c) background_[c].fill(lighting_.background[c]);
  }

  void run() {
    const int across = viewport_.tiles_across();
    const int side = viewport_.tile_side;
    parallel_tasks(static_cast<std::size_t>(across) * viewport_.tiles_down(), control_,
                   [&](std::size_t index) {
                     const int x = static_cast<int>(index % across) * side;
                     const int y = static_cast<int>(index / across) * side;
                     draw(Rect{x, y, x + side, y + side} & viewport_.area());
                   });
    const int samples = goal_.antialias * goal_.antialias;
    frame_.covered_pixels = (covered_ + samples - 1) / samples;
    if (goal_.color) frame_.objects_are_black = covered_ > 0 && !shows_light_;
  }

 private:
  void draw(const Rect& area) {
    Tile tile;
    tile.area = area;
    algorithm_->find_hits(tile);

    RayCounts counts;
    std::uint64_t covered = 0;
    for_each_batch(tile, [&](int batch) { covered += shade(tile, batch, counts); });
    covered += strokes_.draw(tile, goal_.color, wants_normals());

    if (goal_.geometry) write_geometry(world_, viewport_, tile, frame_);
    if (goal_.color) {
      if (covered > 0 && !shows_light_ && shows_light(tile)) shows_light_ = true;
      write_color(world_.scene().conventions, goal_.antialias, tile, frame_);
    }
    if (goal_.reports_progress) {
      control_.finish_pixels(area.width() * area.height() / (goal_.antialias * goal_.antialias));
    }
    const std::scoped_lock lock(totals_);
    frame_.rays += counts;
    covered_ += covered;
  }

  /// Returns how many samples see a surface.
  int shade(Tile& tile, int batch, RayCounts& counts) const {
    const Rect area = tile.area_of(batch);
    prefetch_color(area, goal_.antialias, frame_);
    const bool casts_rays = world_.scene().renderer != Renderer::zbuffer;
    if (casts_rays) counts.primary += static_cast<std::uint64_t>(area.width()) * area.height();
    if (std::equal(nothing_.primitive.data(), &nothing_.primitive[batch_size],
                   tile.hits[batch].primitive.data())) {
      tile.hits[batch].distance = nothing_.distance;
      tile.color[batch] = background_;
      if (world_.scene().transparent) tile.alpha[batch] = {};
      return 0;
    }

    Rays rays;
    Surfaces surfaces;
    make_camera_rays(viewport_, area, rays);
    find_surfaces(world_, rays, options_, tile.hits[batch], surfaces);
    if (goal_.color) algorithm_->shade(rays, surfaces, tile.color[batch], counts);
    if (wants_normals()) tile.normal[batch] = surfaces.normal;
    if (world_.scene().transparent) {
      for (int i = 0; i < batch_size; ++i) {
        tile.alpha[batch][i] = static_cast<float>(surfaces.found.from(i) & 1);
      }
    }
    const int covered = surfaces.found.count();
    if (casts_rays) counts.primary_hits += covered;
    return covered;
  }

  bool wants_normals() const { return goal_.geometry && !frame_.normal.empty(); }

  const World& world_;
  Goal goal_;
  Frame& frame_;
  const Control& control_;
  Viewport viewport_;
  Lighting lighting_;
  std::unique_ptr<const Algorithm> algorithm_;
  StrokeLayer strokes_;
  SurfaceOptions options_;
  // A batch that sees only the background.
  Hits nothing_;
  Column3 background_;

  std::mutex totals_;
  std::uint64_t covered_ = 0;
  std::atomic<bool> shows_light_ = false;
};

}  // namespace

Frame render_view(const World& world, const AlgorithmFactory& make_algorithm, const Camera& camera,
                  const Channels& channels, const Control& control) {
  const Scene& scene = world.scene();
  Frame frame = allocate_frame(scene, channels);
  frame.view = resolve_camera(camera, scene, world.layout().extent);
  const auto run = [&](const Pass::Goal& goal) {
    Pass(world, make_algorithm, goal, frame, control).run();
  };
  const bool color = wants_color(channels);
  const bool geometry = wants_geometry(channels);
  if (color && scene.antialias > 1) {
    run({.antialias = scene.antialias, .color = true, .geometry = false, .reports_progress = true});
    // Depths and ids cannot be averaged: they come from one sample in each pixel.
    if (geometry)
      run({.antialias = 1, .color = false, .geometry = true, .reports_progress = false});
  } else {
    run({.antialias = 1, .color = color, .geometry = geometry, .reports_progress = true});
  }
  return frame;
}

}  // namespace lambert
