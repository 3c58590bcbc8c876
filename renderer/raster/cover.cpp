#include "renderer/raster/cover.h"

#include "renderer/base/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/cover.cpp"
#include <hwy/foreach_target.h>

#include "renderer/frame/camera-inl.h"
#include "renderer/raster/edges-inl.h"
#include "renderer/world/facet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

class DepthTest {
 public:
  DepthTest(const Scene& scene, const Viewport& view, Tile& tile)
      : hits_(tile.hits.data()),
        near_(view.near),
        far_(view.far),
        nearest_wins_(scene.depth_test && !scene.mistakes.reversed_depth_test),
        last_wins_(!scene.depth_test) {}

  /// For the lanes from sample k of the block at (x, y) in the tile.
  HWY_INLINE void apply(int x, int y, int k, Mask covered, Float depth, Int primitive) const {
    const Slot block = slot_at(x & -block_side, y & -block_side);
    float& kept_depth = hits_[block.batch].distance[block.index + k];
    std::int32_t& kept_primitive = hits_[block.batch].primitive[block.index + k];
    const Float rival_depth = load(kept_depth);
    const Int rival = load(kept_primitive);
    covered &= depth > near_;
    if (nearest_wins_) [[likely]] {
      covered &= wins(depth, primitive, rival_depth, rival);
    } else {
      const Mask on_top = last_wins_ ? primitive > rival : depth > rival_depth * (1 + tie_margin);
      covered &= wins(depth, primitive, far_, no_hit) & (on_top | equal(rival, no_hit));
    }
    store(select(covered, depth, rival_depth), kept_depth);
    store(select(covered, primitive, rival), kept_primitive);
  }

  /// Whether nothing at least as deep as `nearest` can be seen in the block at (x, y).
  HWY_INLINE bool hides(int x, int y, float nearest) const {
    const Slot block = slot_at(x, y);
    Mask hidden = every_lane(nearest_wins_);
    for (int k = 0; k < block_size; k += lane_count) {
      hidden &= load(hits_[block.batch].distance[block.index + k]) < nearest;
    }
    return all(hidden);
  }

 private:
  Hits* hits_;
  float near_;
  float far_;
  bool nearest_wins_;
  bool last_wins_;
};

class TileCover {
 public:
  TileCover(const ViewContext& context, Tile& tile)
      : world_(context.world),
        view_(context.viewport),
        control_(context.control),
        area_(tile.area),
        bits_(SubsampleGrid(view_).bits),
        depth_test_(world_.scene(), view_, tile) {
    const Float far = view_.far;
    for (Hits& hits : tile.hits) {
      for (int i = 0; i < batch_size; i += lane_count) {
        store(far, hits.distance[i]);
        store(Int(no_hit), hits.primitive[i]);
      }
    }
  }

  /// Groups are often part empty, so their triangles queue up to fill whole vectors.
  HWY_INLINE void add(const TriangleGroup& group) {
    if (queued_ > batch_size - block_size || (queued_ > 0 && !body_->holds(group.first))) flush();
    if (queued_ == 0) body_ = &world_.body_of(group.first);
    for (int k = 0; k < block_size; k += lane_count) {
      queued_ += store_packed(mask_of(group.members >> k), lane_index() + (group.first + k),
                              queue_[queued_]);
    }
  }

  HWY_NOINLINE void flush() {
    if (queued_ == 0) return;
    count_work(queued_);
    const Projector projector(view_, *body_);
    for (int i = 0; i < queued_; i += lane_count) {
      const Mask active = lane_index() < queued_ - i;
      const Int primitive = select(active, load(queue_[i]), queue_[i]);
      Mask to_clip;
      const ScreenTriangles screen =
          projector.project(primitive - body_->first_primitive, active, to_clip);
      draw(*body_, TriangleTable(screen, plane_through(screen.corners), area_, bits_), &queue_[i],
           bits_of(screen.drawn));
    }
    queued_ = 0;
  }

  /// In a crowd of small shapes, most are hidden. The others queue up while their bodies are
  /// fetched.
  HWY_INLINE void add(const LonePrimitive& lone) {
    count_work(4);
    bool hidden = true;
    for_each_block(lone.box,
                   [&](int x, int y) { return hidden = depth_test_.hides(x, y, lone.nearest); });
    if (hidden) return;
    if (lone_queued_ == lone_queue_.size()) flush_lone();
    prefetch_whole(*lone.body);
    lone_queue_[lone_queued_++] = &lone;
  }

  void finish() {
    flush_lone();
    flush();
  }

 private:
  /// Calls `visit(x, y)` for the tile's blocks within `samples`, for as long as it returns true.
  template <class Visit>
  HWY_INLINE void for_each_block(const Rect& samples, Visit visit) const {
    const Rect box = samples & area_;
    for (int y = (box.y0 - area_.y0) & -block_side; y < box.y1 - area_.y0; y += block_side) {
      for (int x = (box.x0 - area_.x0) & -block_side; x < box.x1 - area_.x0; x += block_side) {
        if (!visit(x, y)) return;
      }
    }
  }

  HWY_NOINLINE void flush_lone() {
    for (std::size_t k = 0; k < lone_queued_; ++k) draw(*lone_queue_[k]);
    lone_queued_ = 0;
  }

  HWY_INLINE void draw(const LonePrimitive& lone) {
    const Body& body = *lone.body;
    if (body.mesh == nullptr) {
      draw_shape(body, lone, body.cull);
      const bool far_side_wins =
          world_.scene().mistakes.reversed_depth_test && body.cull == Cull::none;
      if (far_side_wins) draw_shape(body, lone, Cull::front);
      return;
    }
    Projector(view_, body)
        .project_clipped(lone.primitive - body.first_primitive, [&](const ScreenTriangles& piece,
                                                                    const ScreenPlane& plane) {
          draw(body, TriangleTable(piece, plane, area_, bits_), &lone.primitive, 1);
        });
  }

  /// Listing the blocks first leaves one flat loop, whose branches do not depend on the shapes.
  HWY_NOINLINE void draw(const Body& body, const TriangleTable& table,
                         const std::int32_t* primitives, std::uint32_t triangles) const {
    std::array<std::int32_t, std::size_t{lane_count} * (blocks_across * blocks_across + 1)> tasks;
    std::int32_t* end = tasks.data();
    while (triangles != 0) end = table.list_blocks(take_lowest(triangles), end);

    const DepthTest depth_test = depth_test_;
    const bool perspective = view_.perspective;
    const auto draw_blocks = [&](auto has_holes) {
      for (const std::int32_t* next = tasks.data(); next != end; ++next) {
        const BlockTask task(*next);
        const std::int32_t primitive = primitives[task.triangle];
        // With no store between them, the vectors of a block share much of their arithmetic.
        std::array<Float, vectors_per_block> planes;
        std::array<Mask, vectors_per_block> covered;
#pragma GCC unroll 2
        for (int v = 0; v < vectors_per_block; ++v) {
          const int k = v * lane_count;
          const Int x = load(batch_grid.x[k]) + task.x;
          const Int y = load(batch_grid.y[k]) + task.y;
          planes[v] = table.plane_at(task.triangle, x, y);
          const Mask inside = table.covers(task.triangle, x, y);
          covered[v] = has_holes ? without_holes(body, primitive, x, y, inside) : inside;
        }
#pragma GCC unroll 2
        for (int v = 0; v < vectors_per_block; ++v) {
          const Float depth = perspective ? 1.0F / planes[v] : planes[v];
          depth_test.apply(task.x, task.y, v * lane_count, covered[v], depth, primitive);
        }
      }
    };
    body.has_holes ? draw_blocks(std::true_type()) : draw_blocks(std::false_type());
  }

  HWY_INLINE Mask without_holes(const Body& body, std::int32_t primitive, Int x, Int y,
                                Mask lanes) const {
    return solid_on_triangle(
        world_, body, primitive, camera_ray(view_, x + area_.x0, y + area_.y0), lanes,
        {.view = &view_, .interpolation = world_.scene().conventions.interpolation});
  }

  void draw_shape(const Body& body, const LonePrimitive& lone, Cull cull) const {
    for_each_block(lone.box, [&](int x, int y) {
      if (depth_test_.hides(x, y, lone.nearest)) return true;
      for (int k = 0; k < block_size; k += lane_count) {
        const Ray ray = camera_ray(view_, load(batch_grid.x[k]) + (area_.x0 + x),
                                   load(batch_grid.y[k]) + (area_.y0 + y));
        const Crossing crossing =
            cross_shape(world_, body, ray, every_lane(true), view_.near, cull);
        depth_test_.apply(x, y, k, crossing.found, crossing.distance, crossing.primitive);
      }
      return true;
    });
  }

  void count_work(int primitives) {
    unchecked_ += primitives;
    if (unchecked_ < 2048) return;
    control_.check();
    unchecked_ = 0;
  }

  const World& world_;
  const Viewport view_;
  const Control& control_;
  Rect area_;
  int bits_;
  DepthTest depth_test_;
  int unchecked_ = 0;

  const Body* body_ = nullptr;
  int queued_ = 0;
  Column<std::int32_t> queue_;
  std::size_t lone_queued_ = 0;
  std::array<const LonePrimitive*, 16> lone_queue_;
};

void cover(const ViewContext& context, std::span<const Slice> slices, Tile& tile) {
  TileCover cover(context, tile);
  const Rect place = context.viewport.tiles_of(tile.area);
  for (const Slice& slice : slices) {
    slice.groups.for_each_in(place, [&](const TriangleGroup& group) { cover.add(group); });
    slice.lone.for_each_in(place, [&](const LonePrimitive& lone) { cover.add(lone); });
  }
  cover.finish();
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void cover_tile(const ViewContext& context, std::span<const Slice> slices, Tile& tile) {
  LAMBERT_KERNEL(cover)(context, slices, tile);
}

}  // namespace lambert
#endif
