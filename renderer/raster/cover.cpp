#include "renderer/raster/cover.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/cover.cpp"
#include <hwy/foreach_target.h>

#include "renderer/frame/camera-inl.h"
#include "renderer/world/facet-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// Pineda's edge function, which is ≥ 0 for the samples on a triangle's side of an edge. x and y
/// count from a corner of the area being drawn.
struct Edge {
  std::int32_t at_corner;
  std::int32_t per_x;
  std::int32_t per_y;

  Edge(const ScreenTriangle& triangle, int from, int to, int bits, int corner_x, int corner_y)
      : per_x(triangle.y[from] - triangle.y[to]), per_y(triangle.x[to] - triangle.x[from]) {
    // The top-left rule: of two triangles on an edge, the one that has it on its left or its top
    // owns the samples that lie exactly on it.
    const bool top_left = per_x > 0 || (per_x == 0 && per_y > 0);
    const std::int64_t exact = std::int64_t{per_x} * ((corner_x << bits) - triangle.x[from]) +
                               std::int64_t{per_y} * ((corner_y << bits) - triangle.y[from]) -
                               (top_left ? 0 : 1);
    // Samples are whole numbers, so dropping the fraction changes no sign; nor does capping an edge
    // that is too far away to reach the tile.
    at_corner =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(exact >> bits, -(1 << 30), 1 << 30));
  }

  HWY_INLINE Int at(Int x, Int y) const { return x * per_x + y * per_y + at_corner; }

  /// The most that it grows within a block, from its first sample.
  std::int32_t block_gain() const {
    return (std::max(per_x, 0) + std::max(per_y, 0)) * (block_side - 1);
  }
};

class TileCover {
 public:
  TileCover(const ViewContext& context, Tile& tile)
      : world_(context.world),
        view_(context.viewport),
        tile_(tile),
        area_(tile.area),
        bits_(SubsampleGrid(view_).bits),
        nearest_wins_(world_.scene().depth_test && !world_.scene().mistakes.reversed_depth_test),
        any_holes_(world_.has_holes()) {
    for (Hits& hits : tile.hits) {
      for (int i = 0; i < batch_size; i += lane_count) {
        store(Float(view_.far), hits.distance[i]);
        store(Int(no_hit), hits.primitive[i]);
      }
    }
  }

  HWY_INLINE void draw(const ScreenTriangle& triangle) {
    const Rect box = blocks_around(triangle.box);
    const std::array<Edge, 3> edges{Edge(triangle, 0, 1, bits_, box.x0, box.y0),
                                    Edge(triangle, 1, 2, bits_, box.x0, box.y0),
                                    Edge(triangle, 2, 0, bits_, box.x0, box.y0)};
    const Body* holed = any_holes_ ? &world_.body_of(triangle.primitive) : nullptr;
    if (holed != nullptr && !holed->has_holes) holed = nullptr;

    for (int y = 0; y < box.height(); y += block_side) {
      for (std::uint32_t blocks = blocks_touched(edges, box, y); blocks != 0;) {
        const int x = take_lowest(blocks) * block_side;
        for (int k = 0; k < block_size; k += lane_count) {
          const Int i = load(batch_grid.x[k]) + x;
          const Int j = load(batch_grid.y[k]) + y;
          Mask inside = (edges[0].at(i, j) | edges[1].at(i, j) | edges[2].at(i, j)) > -1;
          const Float depth = depth_at(triangle, i + box.x0, j + box.y0);
          if (holed != nullptr) {
            const Float3 point = point_at(camera_ray(view_, i + box.x0, j + box.y0), depth);
            inside = solid_on_triangle(world_, *holed, triangle.primitive, point, inside);
          }
          test_depth(box.x0 + x, box.y0 + y, k, inside, depth, triangle.primitive);
        }
      }
    }
  }

  void draw(const ScreenShape& shape) {
    const Rect box = blocks_around(shape.box);
    for (int y = box.y0; y < box.y1; y += block_side) {
      for (int x = box.x0; x < box.x1; x += block_side) {
        for (int k = 0; k < block_size; k += lane_count) {
          const Ray ray = camera_ray(view_, load(batch_grid.x[k]) + x, load(batch_grid.y[k]) + y);
          const Crossing crossing =
              cross_shape(world_, *shape.body, ray, every_lane(true), view_.near, shape.body->cull);
          test_depth(x, y, k, crossing.found, crossing.distance, crossing.primitive);
        }
      }
    }
  }

 private:
  /// The part of a box in this tile, widened to start at a block.
  Rect blocks_around(const Rect& whole) const {
    Rect box = whole & area_;
    box.x0 -= (box.x0 - area_.x0) & (block_side - 1);
    box.y0 -= (box.y0 - area_.y0) & (block_side - 1);
    return box;
  }

  /// One bit for each block in a row that no edge rules out. A narrow box is not worth the test.
  HWY_INLINE static std::uint32_t blocks_touched(const std::array<Edge, 3>& edges, const Rect& box,
                                                 int y) {
    const int count = (box.width() + block_side - 1) / block_side;
    const std::uint32_t in_box = (1U << count) - 1;
    if (count <= 2) return in_box;
    std::uint32_t touched = 0;
    for (int first = 0; first < count; first += lane_count) {
      const Int x = (lane_index() + first) * block_side;
      Int signs = 0;
      for (const Edge& edge : edges) signs = signs | (edge.at(x, y) + edge.block_gain());
      touched |= bits_of(signs > -1) << first;
    }
    return touched & in_box;
  }

  /// Clamped, since snapping can put a sample just outside a steep face.
  HWY_INLINE Float depth_at(const ScreenTriangle& triangle, Int i, Int j) const {
    const Float plane =
        clamp(triangle.plane_at_box + triangle.plane_per_x * to_float(i - triangle.box.x0) +
                  triangle.plane_per_y * to_float(j - triangle.box.y0),
              triangle.plane_min, triangle.plane_max);
    return view_.perspective ? 1.0F / plane : plane;
  }

  /// For the lanes from sample `k` of the block at (x, y).
  HWY_INLINE void test_depth(int x, int y, int k, Mask covered, Float depth, Int primitive) {
    const Slot block = slot_at(x - area_.x0, y - area_.y0);
    float& kept_depth = tile_.hits[block.batch].distance[block.index + k];
    std::int32_t& kept_primitive = tile_.hits[block.batch].primitive[block.index + k];
    const Int rival = load(kept_primitive);
    covered &= depth > view_.near;
    if (nearest_wins_) [[likely]] {
      covered &= wins(depth, primitive, load(kept_depth), rival);
    } else {
      const Mask on_top = world_.scene().depth_test ? depth > load(kept_depth) * (1 + tie_margin)
                                                    : primitive > rival;
      covered &= wins(depth, primitive, view_.far, no_hit) & (on_top | equal(rival, no_hit));
    }
    store_where(covered, depth, kept_depth);
    store_where(covered, primitive, kept_primitive);
  }

  const World& world_;
  const Viewport view_;
  Tile& tile_;
  Rect area_;
  int bits_;
  bool nearest_wins_;
  bool any_holes_;
};

void cover(const ViewContext& context, std::span<const Slice> slices, Tile& tile) {
  TileCover cover(context, tile);
  std::uint32_t drawn = 0;
  const auto draw = [&](const auto& item) {
    if (++drawn % 4096 == 0) context.control.check();
    cover.draw(item);
  };
  for (const Slice& slice : slices) {
    slice.triangles.for_each_in(tile.area, draw);
    slice.shapes.for_each_in(tile.area, draw);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(cover);

void cover_tile(const ViewContext& context, std::span<const Slice> slices, Tile& tile) {
  HWY_DYNAMIC_DISPATCH(cover)(context, slices, tile);
}

}  // namespace lambert
#endif
