#include "renderer/frame/blank_tile.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "renderer/frame/write_color.h"
#include "renderer/simd/quad.h"

namespace lambert {

BlankTile::BlankTile(const Scene& scene, const Color& background, int antialias,
                     const Frame& frame) {
  row_.width = tile_limit / antialias;
  row_.height = 1;
  row_.color_channels = frame.color_channels;
  if (!frame.color.empty())
    row_.color.resize(static_cast<std::size_t>(row_.width) * row_.color_channels);
  if (!frame.linear_color.empty())
    row_.linear_color.resize(static_cast<std::size_t>(row_.width) * 3);

  const auto tile = std::make_unique_for_overwrite<Tile>();
  tile->area = {0, 0, row_.width * antialias, antialias};
  for_each_batch(*tile, [&](int batch) { paint_background(background, batch, *tile); });
  write_color(scene.conventions, antialias, *tile, row_);
}

void BlankTile::copy_to(const Rect& pixels, Frame& frame) const {
  const auto copy = [&](const auto& row, auto& picture, std::size_t channels) {
    if (picture.empty()) return;
    for (std::size_t y = pixels.y0; std::cmp_less(y, pixels.y1); ++y) {
      std::copy_n(row.data(), pixels.width() * channels,
                  &picture[(y * frame.width + pixels.x0) * channels]);
    }
  };
  copy(row_.color, frame.color, frame.color_channels);
  copy(row_.linear_color, frame.linear_color, 3);
}

void paint_background(const Color& background, int batch, Tile& tile) {
  const auto fill = [](Column<float>& column, float value) {
#pragma GCC unroll 8
    for (int i = 0; i < batch_size; i += 4) store_quad(quad_of(value), &column[i]);
  };
  for (int c = 0; c < 3; ++c) fill(tile.color[batch][c], background[c]);
  fill(tile.alpha[batch], 0);
}

}  // namespace lambert
