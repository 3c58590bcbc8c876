#include "renderer/frame/write_geometry.h"

#include <cmath>

#include "renderer/simd/quad.h"

namespace lambert {
namespace {

/// Calls `visit(pixel, slot, x, y)` for every pixel of a tile.
template <class Visit>
void for_each_pixel(const Rect area, int frame_width, Visit visit) {
  for (int y = area.y0; y < area.y1; ++y) {
    const std::size_t row = static_cast<std::size_t>(y) * frame_width;
    for (int x = area.x0; x < area.x1; ++x) {
      visit(row + x, slot_at(x - area.x0, y - area.y0), x, y);
    }
  }
}

void write_depth(const Tile& tile, float unit, Frame& frame) {
  const Rect area = tile.area;
  for (int y = 0; y < area.height(); ++y) {
    std::array<float, tile_limit> row;
    float* const out = &frame.depth[static_cast<std::size_t>(area.y0 + y) * frame.width + area.x0];
    float* const whole = area.width() == tile_limit ? out : row.data();
    const Slot first = slot_at(0, y);
    for (int x = 0; x < area.width(); x += batch_side) {
      const float* distances = &tile.hits[first.batch + x / batch_side].distance[first.index];
#pragma GCC unroll 4
      for (int k = 0; k < batch_side; k += block_side) {
        store_quad(load_quad(distances + slot_at(k, 0).index) * unit, whole + x + k);
      }
    }
    if (whole != out) std::copy_n(whole, area.width(), out);
  }
}

void write_range(const Tile& tile, const Viewport& view, float unit, Frame& frame) {
  for_each_pixel(tile.area, frame.width, [&](std::size_t pixel, Slot at, int x, int y) {
    const glm::vec2 aside = (glm::vec2(x, y) - view.center) * view.step;
    const float stretch = view.perspective ? std::sqrt(1 + glm::dot(aside, aside)) : 1;
    frame.range[pixel] = tile.hits[at.batch].distance[at.index] * unit * stretch;
  });
}

void write_normals(const Tile& tile, Frame& frame) {
  for_each_pixel(tile.area, frame.width, [&](std::size_t pixel, Slot at, int, int) {
    const bool hit = tile.hits[at.batch].primitive[at.index] != no_hit;
    for (int axis = 0; axis < 3; ++axis) {
      // Adding zero turns −0 into 0.
      frame.normal[3 * pixel + axis] = hit ? tile.normal[at.batch][axis][at.index] + 0.0F : 0;
    }
  });
}

void write_ids(const World& world, const Tile& tile, Frame& frame) {
  std::int32_t last = no_hit;
  std::int32_t object = 0;
  std::int32_t face = -1;
  for_each_pixel(tile.area, frame.width, [&](std::size_t pixel, Slot at, int, int) {
    const std::int32_t primitive = tile.hits[at.batch].primitive[at.index];
    if (primitive != last) {
      const Body* body = primitive == no_hit ? nullptr : &world.body_of(primitive);
      object = body != nullptr ? body->object_id : 0;
      face = body != nullptr ? body->face_of(primitive) : -1;
      last = primitive;
    }
    if (!frame.object_id.empty()) frame.object_id[pixel] = object;
    if (!frame.face_id.empty()) frame.face_id[pixel] = face;
  });
}

}  // namespace

void write_geometry(const World& world, const Viewport& view, const Tile& tile, Frame& frame) {
  const auto unit = static_cast<float>(1 / world.layout().scale);
  if (!frame.depth.empty()) write_depth(tile, unit, frame);
  if (!frame.range.empty()) write_range(tile, view, unit, frame);
  if (!frame.normal.empty()) write_normals(tile, frame);
  if (!frame.object_id.empty() || !frame.face_id.empty()) write_ids(world, tile, frame);
}

}  // namespace lambert
