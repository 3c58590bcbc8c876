#include "renderer/frame/write_geometry.h"

#include <cmath>

#include "renderer/simd/quad.h"

namespace lambert {
namespace {

/// Calls `visit(pixel, slot, x, y)` for every `step`th pixel of each row of a tile.
template <int step = 1, class Visit>
void for_each_pixel(const Rect area, int frame_width, Visit visit) {
  for (int y = area.y0; y < area.y1; ++y) {
    const std::size_t row = static_cast<std::size_t>(y) * frame_width;
    for (int x = area.x0; x < area.x1; x += step) {
      visit(row + x, slot_at(x - area.x0, y - area.y0), x, y);
    }
  }
}

void write_depth(const Tile& tile, float unit, Frame& frame) {
  float* const depth = frame.depth.data();
  const int end = tile.area.x1;
  for_each_pixel<block_side>(tile.area, frame.width, [&](std::size_t pixel, Slot at, int x, int) {
    const Quad four = load_quad(&tile.hits[at.batch].distance[at.index]) * unit;
    if (x + block_side <= end) {
      store_quad(four, depth + pixel);
    } else {
      for (int k = 0; k < end - x; ++k) depth[pixel + k] = four[k];
    }
  });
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
