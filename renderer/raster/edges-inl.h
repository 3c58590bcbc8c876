// Which samples of a tile a triangle covers, and how deep it is there. x and y count from the
// tile's corner.

#if defined(LAMBERT_RASTER_EDGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_RASTER_EDGES_INL_H
#undef LAMBERT_RASTER_EDGES_INL_H
#else
#define LAMBERT_RASTER_EDGES_INL_H
#endif

#include "renderer/frame/tile.h"
#include "renderer/raster/project-inl.h"
#include "renderer/simd/shuffle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

inline constexpr int blocks_across = tile_limit / block_side;

/// A block of the tile that one of a TriangleTable's triangles may cover, packed into one number.
struct BlockTask {
  HWY_INLINE static Int pack(int triangle, Int x, Int y) { return (triangle << 16) | y << 8 | x; }
  explicit BlockTask(std::int32_t packed)
      : triangle(packed >> 16), x(packed & 255), y(packed >> 8 & 255) {}

  int triangle;
  int x;
  int y;
};

/// A vector of triangles, set up for a tile all at once and then used one by one.
class TriangleTable {
 public:
  HWY_INLINE TriangleTable(const ScreenTriangles& screen, const ScreenPlane& plane,
                           const Rect& tile, int bits) {
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) set_up_edge(edges_[k], screen, k, tile, bits);
    left_ = unpack(max(screen.left - tile.x0, 0) & -block_side);
    top_ = unpack(max(screen.top - tile.y0, 0) & -block_side);
    right_ = unpack(min(screen.right, tile.x1) - tile.x0);
    bottom_ = unpack(min(screen.bottom, tile.y1) - tile.y0);

    const Corners& p = screen.corners;
    anchor_x_ = unpack(plane.anchor.x - static_cast<float>(tile.x0));
    anchor_y_ = unpack(plane.anchor.y - static_cast<float>(tile.y0));
    anchor_z_ = unpack(plane.anchor.z);
    z_per_x_ = unpack(plane.per_x);
    z_per_y_ = unpack(plane.per_y);
    z_min_ = unpack(min(p[0].z, p[1].z, p[2].z));
    z_max_ = unpack(max(p[0].z, p[1].z, p[2].z));
  }

  /// Appends the blocks of a triangle's box that none of its edges rules out, and returns the new
  /// end. Sixteen blocks are tested at a time, which is all of them for a small triangle.
  HWY_INLINE std::int32_t* list_blocks(int t, std::int32_t* tasks) const {
    for (int top = top_[t]; top < bottom_[t]; top += batch_side) {
      for (int left = left_[t]; left < right_[t]; left += batch_side) {
#pragma GCC unroll 4
        for (int k = 0; k < block_size; k += lane_count) {
          const Int x = (load(batch_grid.x[k]) << 2) + left;
          const Int y = (load(batch_grid.y[k]) << 2) + top;
          const Int signs = edges_[0].best_in_block(t, x, y) | edges_[1].best_in_block(t, x, y) |
                            edges_[2].best_in_block(t, x, y) | (right_[t] - 1 - x) |
                            (bottom_[t] - 1 - y);
          tasks += store_packed(signs > -1, BlockTask::pack(t, x, y), *tasks);
        }
      }
    }
    return tasks;
  }

  HWY_INLINE Mask covers(int t, Int x, Int y) const {
    return (edges_[0].at(t, x, y) | edges_[1].at(t, x, y) | edges_[2].at(t, x, y)) > -1;
  }

  /// Clamped, since snapping can put a sample just outside a steep face.
  HWY_INLINE Float plane_at(int t, Int x, Int y) const {
    return clamp(anchor_z_[t] + z_per_x_[t] * (to_float(x) - anchor_x_[t]) +
                     z_per_y_[t] * (to_float(y) - anchor_y_[t]),
                 z_min_[t], z_max_[t]);
  }

 private:
  using Ints = std::array<std::int32_t, lane_count>;
  using Floats = std::array<float, lane_count>;

  /// Pineda's edge function, which is ≥ 0 for the samples on a triangle's side of an edge.
  struct Edge {
    Ints per_x;
    Ints per_y;
    Ints at_corner;
    Ints best_in_first_block;

    HWY_INLINE Int at(int t, Int x, Int y) const {
      return x * per_x[t] + y * per_y[t] + at_corner[t];
    }
    HWY_INLINE Int best_in_block(int t, Int x, Int y) const {
      return x * per_x[t] + y * per_y[t] + best_in_first_block[t];
    }
  };

  HWY_INLINE static void set_up_edge(Edge& edge, const ScreenTriangles& screen, int from,
                                     const Rect& tile, int bits) {
    const Int x = screen.x[from];
    const Int y = screen.y[from];
    const Int per_x = y - screen.y[(from + 1) % 3];
    const Int per_y = screen.x[(from + 1) % 3] - x;
    // The top-left rule: of two triangles on an edge, the one that has it on its left or its top
    // owns the samples that lie exactly on it.
    const Mask top_left = (per_x > 0) | (equal(per_x, 0) & (per_y > 0));
    // Samples are whole numbers, so rounding the corner's fraction down changes no sign; nor does
    // capping an edge that is too far away to reach the tile.
    const Int fraction = (1 << bits) - 1;
    const Int at_corner =
        capped_sum_of_products(per_x, tile.x0 - (x >> bits), per_y, tile.y0 - (y >> bits)) +
        ((select(top_left, Int(0), -1) - per_x * (x & fraction) - per_y * (y & fraction)) >> bits);
    const Int gain = (max(per_x, 0) + max(per_y, 0)) * (block_side - 1);
    edge = {unpack(per_x), unpack(per_y), unpack(at_corner), unpack(at_corner + gain)};
  }

  std::array<Edge, 3> edges_;
  Ints left_, top_, right_, bottom_;
  Floats anchor_x_, anchor_y_, anchor_z_, z_per_x_, z_per_y_, z_min_, z_max_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
