#include "renderer/raster/slice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/slice.cpp"
#include <hwy/foreach_target.h>

#include "renderer/raster/project-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// Where something within a body's bounds might be seen.
struct Footprint {
  Rect box;
  double nearest = 0;
};

Footprint footprint(const Viewport& view, const Body& body) {
  if (body.bounds.empty()) return {view.area()};
  const Vec3 size = body.bounds.size();
  std::array<Vec3, 8> corners{transform_point(view.projection, body.bounds.min)};
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 edge = Vec3(view.projection[axis]) * size[axis];
    for (int k = 0; k < 1 << axis; ++k) corners[k + (1 << axis)] = corners[k] + edge;
  }
  Bounds screen;
  for (const Vec3& corner : corners) {
    const double scale = view.perspective ? 1 / corner.z : 1;
    screen.add({corner.x * scale, corner.y * scale, corner.z});
  }
  if (screen.max.z <= 0) return {};
  if (screen.min.z <= 0 && view.perspective) return {view.area()};
  const double rounding = (screen.max.z + body.magnitude) * 0x1p-16;
  return {view.samples_around(screen.min, screen.max, 0.5), screen.min.z - rounding};
}

class Binner {
 public:
  explicit Binner(const Viewport& view)
      : view_(view), per_tile_(1.0F / static_cast<float>(view.tile_side)) {}

  /// `first` and `end` count within the body.
  void add(const Body& body, int first, int end) {
    if (body.kind == BodyKind::strokes) return;
    const auto [box, nearest] = footprint(view_, body);
    if (box.empty()) return;
    if (body.mesh != nullptr) {
      const Projector projector(view_, body);
      for (; first < end; first += block_size) add_group(projector, body, first, end);
    } else if (first == 0) {
      lone_.push_back(
          {view_.tiles_of(box), box, &body, body.first_primitive, static_cast<float>(nearest)});
    }
  }

  Slice finish() && { return {{std::move(groups_), view_}, {std::move(lone_), view_}}; }

 private:
  /// A tile's column and row in one number.
  HWY_INLINE Int tile_at(Int x, Int y) const {
    return to_int((to_float(x) + 0.5F) * per_tile_) | to_int((to_float(y) + 0.5F) * per_tile_)
                                                          << 16;
  }

  /// Neighbours in a mesh mostly touch the same tiles, and then share one entry.
  HWY_INLINE void add_group(const Projector& projector, const Body& body, int first, int end) {
    std::array<std::int32_t, block_size> top_left;
    std::array<std::int32_t, block_size> bottom_right;
    std::uint32_t drawn = 0;
    std::uint32_t to_clip = 0;
    for (int k = 0; k < block_size; k += lane_count) {
      const Int triangle = lane_index() + (first + k);
      Mask clipped;
      const ScreenTriangles screen =
          projector.project(min(triangle, end - 1), triangle < end, clipped);
      store(tile_at(screen.left, screen.top), top_left[k]);
      store(tile_at(screen.right - 1, screen.bottom - 1), bottom_right[k]);
      drawn |= bits_of(screen.drawn) << k;
      to_clip |= bits_of(clipped) << k;
    }
    while (drawn != 0) {
      const std::int32_t from = top_left[__builtin_ctz(drawn)];
      const std::int32_t to = bottom_right[__builtin_ctz(drawn)];
      std::uint32_t alike = 0;
      for (int k = 0; k < block_size; k += lane_count) {
        alike |= bits_of(equal(load(top_left[k]), from) & equal(load(bottom_right[k]), to)) << k;
      }
      groups_.push_back({{from & 0xFFFF, from >> 16, (to & 0xFFFF) + 1, (to >> 16) + 1},
                         body.first_primitive + first,
                         drawn & alike});
      drawn &= ~alike;
    }
    while (to_clip != 0) add_clipped(projector, body, first + take_lowest(to_clip));
  }

  HWY_NOINLINE void add_clipped(const Projector& projector, const Body& body, int triangle) {
    Rect box{view_.width, view_.height, 0, 0};
    projector.project_clipped(triangle, [&](const ScreenTriangles& piece, const ScreenPlane&) {
      box = {std::min(box.x0, unpack(piece.left)[0]), std::min(box.y0, unpack(piece.top)[0]),
             std::max(box.x1, unpack(piece.right)[0]), std::max(box.y1, unpack(piece.bottom)[0])};
    });
    if (!box.empty())
      lone_.push_back({view_.tiles_of(box), box, &body, body.first_primitive + triangle});
  }

  const Viewport& view_;
  float per_tile_;
  Buffer<TriangleGroup> groups_;
  Buffer<LonePrimitive> lone_;
};

Slice bin_slice(const ViewContext& context, int first, int end) {
  Binner binner(context.viewport);
  for (const Body* body = &context.world.body_of(first); first < end; ++body) {
    const int own_end = std::min(end - body->first_primitive, body->primitive_count);
    binner.add(*body, first - body->first_primitive, own_end);
    first = body->first_primitive + own_end;
  }
  return std::move(binner).finish();
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

Slice bin_primitives(const ViewContext& context, int first, int end) {
  return LAMBERT_KERNEL(bin_slice)(context, first, end);
}

}  // namespace lambert
#endif
