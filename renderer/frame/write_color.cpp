#include "renderer/frame/write_color.h"

#include <cstring>

#include "renderer/simd/quad.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/frame/write_color.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/math-inl.h"
#include "renderer/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A batch of pixels, whose colour is still premultiplied.
struct Pixels {
  Rect area;
  const Column3& color;
  const Column<float>& alpha;
};

HWY_INLINE Float srgb_encode(Float linear) {
  return select(linear <= 0.0031308F, linear * 12.92F, 1.055F * pow(linear, 1 / 2.4F) - 0.055F);
}

/// `words` has the bytes of each block's row, or on a processor without vectors of each pixel.
template <std::size_t channels>
void write_words(const Column<std::int32_t>& words, const Rect area, Frame& frame) {
  static_assert(std::endian::native == std::endian::little);
  constexpr int run = std::min(lane_count, block_side);
  const std::size_t stride = frame.width * channels;
  std::uint8_t* row = &frame.color[area.y0 * stride + area.x0 * channels];
  for (int y = 0; y < area.height(); ++y, row += stride) {
    const std::int32_t* first = &words[slot_at(0, y).index];
    if (area.width() == batch_side) {
#pragma GCC unroll 4
      for (int x = 0; x < batch_side; x += run)
        std::memcpy(row + x * channels, first + slot_at(x, 0).index, run * channels);
    } else {
      for (int x = 0; x < area.width(); x += run) {
        std::memcpy(row + x * channels, first + slot_at(x, 0).index,
                    std::min(run, area.width() - x) * channels);
      }
    }
  }
}

void write_bytes(const Conventions& conventions, const Pixels& pixels, Frame& frame) {
  // Without the small step, `floor` would turn a float that is a hair under k/255 into k − 1.
  const float offset = conventions.quantize == Quantize::round ? 0.5F : 0x1p-10F;
  const auto byte = [offset](Float value) { return to_int(value * 255.0F + offset); };
  const bool srgb = conventions.gamma == Gamma::srgb;
  const bool transparent = frame.color_channels == 4;
  Column<std::int32_t> words;
  for (int i = 0; i < batch_size; i += lane_count) {
    Float3 color = load(pixels.color, i);
    Int alpha_byte = 0;
    if (transparent) {
      const Float alpha = load(pixels.alpha[i]);
      color = color * (1.0F / alpha);
      alpha_byte = to_int(saturate(alpha) * 255.0F + 0.5F) << 24;
    }
    color = saturate(color);
    if (srgb) color = {srgb_encode(color.x), srgb_encode(color.y), srgb_encode(color.z)};
    const Int rgb = byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16;
    store(transparent ? rgb | alpha_byte : drop_fourth_bytes(rgb), words[i]);
  }
  transparent ? write_words<4>(words, pixels.area, frame)
              : write_words<3>(words, pixels.area, frame);
}

void write_floats(const Pixels& pixels, Frame& frame) {
  const Rect& area = pixels.area;
  for (int y = 0; y < area.height(); ++y) {
    float* out =
        &frame.linear_color[3 * (static_cast<std::size_t>(area.y0 + y) * frame.width + area.x0)];
    for (int x = 0; x < area.width(); ++x) {
      const int i = slot_at(x, y).index;
      const float alpha = frame.color_channels == 4 ? pixels.alpha[i] : 1;
      for (const Column<float>& channel : pixels.color) *out++ = alpha > 0 ? channel[i] / alpha : 0;
    }
  }
}

/// One quantity's mean over each pixel of `area`, which counts from the tile's corner.
template <class Samples>
void average(Samples samples, int n, const Rect& area, bool clamped, Column<float>& means) {
  means = {};
  std::array<float, tile_limit> column_sums;
  const float share = 1.0F / static_cast<float>(n * n);
  for (int y = area.y0; y < area.y1; ++y) {
    for (int x = area.x0 * n; x < area.x1 * n; x += block_side) {
      Quad sum = quad_of(0);
      for (int row = y * n; row < (y + 1) * n; ++row) {
        const Slot at = slot_at(x, row);
        const Quad four = load_quad(&samples(at.batch)[at.index]);
        sum += clamped ? lambert::min(lambert::max(four, quad_of(0)), quad_of(1)) : four;
      }
      store_quad(sum, &column_sums[x]);
    }
    for (int x = area.x0; x < area.x1; ++x) {
      float sum = 0;
      for (int k = 0; k < n; ++k) sum += column_sums[x * n + k];
      means[slot_at(x - area.x0, y - area.y0).index] = sum * share;
    }
  }
}

void write_averaged(const Conventions& conventions, int n, const Tile& tile, const Rect& in_tile,
                    Frame& frame) {
  Column3 color;
  Column<float> alpha;
  const int x = tile.area.x0 / n;
  const int y = tile.area.y0 / n;
  const Pixels pixels{
      {x + in_tile.x0, y + in_tile.y0, x + in_tile.x1, y + in_tile.y1}, color, alpha};
  const auto average_color = [&](bool clamped) {
    for (int c = 0; c < 3; ++c) {
      average([&](int batch) { return tile.color[batch][c].data(); }, n, in_tile, clamped,
              color[c]);
    }
  };
  if (frame.color_channels == 4) {
    average([&](int batch) { return tile.alpha[batch].data(); }, n, in_tile, false, alpha);
  }
  if (!frame.color.empty()) {
    average_color(true);
    write_bytes(conventions, pixels, frame);
  }
  if (!frame.linear_color.empty()) {
    average_color(false);
    write_floats(pixels, frame);
  }
}

void write_tile(const Conventions& conventions, int antialias, const Tile& tile, Frame& frame) {
  if (antialias == 1) {
    for_each_batch(tile, [&](int batch) {
      const Pixels pixels{tile.area_of(batch), tile.color[batch], tile.alpha[batch]};
      if (!frame.color.empty()) write_bytes(conventions, pixels, frame);
      if (!frame.linear_color.empty()) write_floats(pixels, frame);
    });
    return;
  }
  const Rect all{0, 0, tile.area.width() / antialias, tile.area.height() / antialias};
  for (int y = 0; y < all.y1; y += batch_side) {
    for (int x = 0; x < all.x1; x += batch_side) {
      write_averaged(conventions, antialias, tile, Rect{x, y, x + batch_side, y + batch_side} & all,
                     frame);
    }
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(write_tile);

void write_color(const Conventions& conventions, int antialias, const Tile& tile, Frame& frame) {
  HWY_DYNAMIC_DISPATCH(write_tile)(conventions, antialias, tile, frame);
}

}  // namespace lambert
#endif
