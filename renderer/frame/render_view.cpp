#include "renderer/frame/render_view.h"

#include <atomic>
#include <mutex>

#include "renderer/base/parallel.h"
#include "renderer/base/prefetch.h"
#include "renderer/frame/blank_tile.h"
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
        blank_(world.scene(), lighting_.background, goal.antialias, frame),
        options_(algorithm_->surface_options()) {
    options_.colors_only = !wants_normals();
    if (!goal.color) {
      options_ = {.view = &viewport_,
                  .distances_only = !wants_normals(),
                  .interpolation = options_.interpolation};
    }
    nothing_.primitive.fill(no_hit);
    nothing_.distance.fill(std::numeric_limits<float>::infinity());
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
    std::uint32_t empty = 0;
    for_each_batch(tile, [&](int batch) {
      if (batch % 4 == 0) prefetch_rows(tile.area_of(batch));
      if (sees_nothing(tile.hits[batch])) {
        empty |= 1U << batch;
      } else {
        covered += shade(tile, batch, counts);
      }
    });
    if (world_.scene().renderer != Renderer::zbuffer) {
      counts.primary = static_cast<std::uint64_t>(area.width()) * area.height();
      counts.primary_hits = covered;
    }

    const bool blank = covered == 0 && !world_.has_strokes();
    while (empty != 0) {
      const int batch = take_lowest(empty);
      if (goal_.geometry || world_.has_strokes()) tile.hits[batch].distance = nothing_.distance;
      if (goal_.color && !blank) paint_background(lighting_.background, batch, tile);
    }
    covered += strokes_.draw(tile, goal_.color, wants_normals());

    const int n = goal_.antialias;
    const Rect pixels{area.x0 / n, area.y0 / n, area.x1 / n, area.y1 / n};
    if (goal_.geometry) write_geometry(world_, viewport_, tile, frame_);
    if (goal_.color) {
      if (covered > 0 && !shows_light_ && shows_light(tile)) shows_light_ = true;
      blank ? blank_.copy_to(pixels, frame_)
            : write_color(world_.scene().conventions, n, tile, frame_);
    }
    if (goal_.reports_progress)
      control_.finish_pixels(static_cast<std::uint64_t>(pixels.width()) * pixels.height());
    const std::scoped_lock lock(totals_);
    frame_.rays += counts;
    covered_ += covered;
  }

  bool sees_nothing(const Hits& hits) const {
    return std::equal(hits.primitive.data(), &hits.primitive[batch_size],
                      nothing_.primitive.data());
  }

  /// Fetches the frame's rows across a tile, from the corner of `area`, while they are drawn. They
  /// are too short for the processor's own prefetching.
  void prefetch_rows(const Rect& area) const {
    if (goal_.antialias > 1) return;
    const std::size_t channels = frame_.color_channels;
    for (int y = area.y0; y < area.y1; ++y) {
      const std::size_t pixel = static_cast<std::size_t>(y) * frame_.width + area.x0;
      if (!frame_.color.empty()) prefetch(&frame_.color[pixel * channels], 4 * cache_line);
      if (!frame_.depth.empty()) prefetch(&frame_.depth[pixel], 5 * cache_line);
    }
  }

  /// Returns how many samples see a surface.
  int shade(Tile& tile, int batch, RayCounts& counts) const {
    Rays rays;
    Surfaces surfaces;
    make_camera_rays(viewport_, tile.area_of(batch), rays);
    find_surfaces(world_, rays, options_, tile.hits[batch], surfaces);
    if (goal_.color) algorithm_->shade(rays, surfaces, tile.color[batch], counts);
    if (wants_normals()) tile.normal[batch] = surfaces.normal;
    if (world_.scene().transparent) {
      for (int i = 0; i < batch_size; ++i) {
        tile.alpha[batch][i] = static_cast<float>(surfaces.found.from(i) & 1);
      }
    }
    return surfaces.found.count();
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
  BlankTile blank_;
  SurfaceOptions options_;
  Hits nothing_;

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
