#include "renderer/frame/write_geometry.h"

#include <cmath>

#include "renderer/simd/quad.h"

namespace lambert {
namespace {

/// Calls `write(slot, x, y, out)` for each run of four pixels in a tile, whose samples lie side by
/// side from `slot`. They have `channels` numbers each from `out`.
template <std::size_t channels, class T, class Write>
void write_runs(const Rect area, int frame_width, Buffer<T>& picture, Write write) {
  for (int y = 0; y < area.height(); ++y) {
    // The last run of a narrow tile would reach past it.
    std::array<T, tile_limit * channels> spare;
    T* const row =
        &picture[(static_cast<std::size_t>(area.y0 + y) * frame_width + area.x0) * channels];
    T* const out = area.width() == tile_limit ? row : spare.data();
    const Slot first = slot_at(0, y);
    for (int x = 0; x < area.width(); x += batch_side) {
#pragma GCC unroll 4
      for (int k = 0; k < batch_side; k += block_side) {
        write(Slot{first.batch + x / batch_side, first.index + slot_at(k, 0).index},
              area.x0 + x + k, area.y0 + y, out + (x + k) * channels);
      }
    }
    if (out != row) std::copy_n(out, area.width() * channels, row);
  }
}

Quad depths_at(const Tile& tile, Slot slot, float unit) {
  return load_quad(&tile.hits[slot.batch].distance[slot.index]) * unit;
}

IntQuad primitives_at(const Tile& tile, Slot slot) {
  IntQuad primitives;
  std::memcpy(&primitives, &tile.hits[slot.batch].primitive[slot.index], sizeof primitives);
  return primitives;
}

void write_depth(const Tile& tile, float unit, Frame& frame) {
  write_runs<1>(tile.area, frame.width, frame.depth,
                [&tile, unit](Slot slot, int, int, float* out) {
                  store_quad(depths_at(tile, slot, unit), out);
                });
}

void write_range(const Tile& tile, const Viewport& view, float unit, Frame& frame) {
  const glm::vec2 center = view.center;
  const glm::vec2 step = view.perspective ? view.step : glm::vec2(0);
  write_runs<1>(tile.area, frame.width, frame.range, [&](Slot slot, int x, int y, float* out) {
    const Quad across = (Quad{0, 1, 2, 3} + static_cast<float>(x) - center.x) * step.x;
    const float down = (static_cast<float>(y) - center.y) * step.y;
    const Quad squared = 1 + (across * across + down * down);
    const Quad stretch{std::sqrt(squared[0]), std::sqrt(squared[1]), std::sqrt(squared[2]),
                       std::sqrt(squared[3])};
    store_quad(depths_at(tile, slot, unit) * stretch, out);
  });
}

void write_normals(const Tile& tile, Frame& frame) {
  write_runs<3>(tile.area, frame.width, frame.normal, [&tile](Slot slot, int, int, float* out) {
    const IntQuad hit = primitives_at(tile, slot) != no_hit;
    const auto along = [&](int axis) {
      // Adding zero turns −0 into 0.
      return hit ? load_quad(&tile.normal[slot.batch][axis][slot.index]) + 0.0F : Quad{};
    };
    const Quad x = along(0);
    const Quad y = along(1);
    const Quad z = along(2);
    store_quad(Quad{x[0], y[0], z[0], x[1]}, out);
    store_quad(Quad{y[1], z[1], x[2], y[2]}, out + 4);
    store_quad(Quad{z[2], x[3], y[3], z[3]}, out + 8);
  });
}

/// `id_of(body, primitive)` gives what is seen a number.
template <class IdOf>
void write_ids(const World& world, const Tile& tile, int frame_width, Buffer<std::int32_t>& ids,
               std::int32_t id_of_nothing, IdOf id_of) {
  const Body* body = nullptr;
  write_runs<1>(tile.area, frame_width, ids, [&](Slot slot, int, int, std::int32_t* out) {
    const std::int32_t* primitives = &tile.hits[slot.batch].primitive[slot.index];
    for (const std::int32_t primitive : std::span(primitives, block_side)) {
      if (primitive != no_hit && (body == nullptr || !body->holds(primitive)))
        body = &world.body_of(primitive);
      *out++ = primitive == no_hit ? id_of_nothing : id_of(*body, primitive);
    }
  });
}

}  // namespace

void write_geometry(const World& world, const Viewport& view, const Tile& tile, Frame& frame) {
  const auto unit = static_cast<float>(1 / world.layout().scale);
  if (!frame.depth.empty()) write_depth(tile, unit, frame);
  if (!frame.range.empty()) write_range(tile, view, unit, frame);
  if (!frame.normal.empty()) write_normals(tile, frame);
  if (!frame.object_id.empty()) {
    write_ids(world, tile, frame.width, frame.object_id, 0,
              [](const Body& body, std::int32_t) { return body.object_id; });
  }
  if (!frame.face_id.empty()) {
    write_ids(world, tile, frame.width, frame.face_id, -1,
              [](const Body& body, std::int32_t primitive) { return body.face_of(primitive); });
  }
}

}  // namespace lambert
