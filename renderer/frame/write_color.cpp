#include "renderer/frame/write_color.h"

#include <cstring>
#include <limits>

#include "renderer/simd/quad.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/frame/write_color.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/gather-inl.h"
#include "renderer/simd/math-inl.h"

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
  if (area.width() == batch_side && area.height() == batch_side) {
#pragma GCC unroll 16
    for (int y = 0; y < batch_side; ++y, row += stride) {
#pragma GCC unroll 4
      for (int x = 0; x < batch_side; x += run) {
        // Whole words are one move, and the next run overwrites what is too much.
        const std::size_t bytes = run * (x + run < batch_side ? 4 : channels);
        std::memcpy(row + x * channels, &words[slot_at(x, y).index], bytes);
      }
    }
    return;
  }
  for (int y = 0; y < area.height(); ++y, row += stride) {
    for (int x = 0; x < area.width(); x += run) {
      std::memcpy(row + x * channels, &words[slot_at(x, y).index],
                  std::min(run, area.width() - x) * channels);
    }
  }
}

template <bool transparent>
void write_bytes(const Conventions& conventions, const Pixels pixels, Frame& frame) {
  // Without the small step, `floor` would turn a float that is a hair under k/255 into k − 1.
  const float offset = conventions.quantize == Quantize::round ? 0.5F : 0x1p-10F;
  const auto byte = [offset](Float value) { return to_int(value * 255.0F + offset); };
  const bool srgb = conventions.gamma == Gamma::srgb;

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
    if (srgb) [[unlikely]]
      color = {srgb_encode(color.x), srgb_encode(color.y), srgb_encode(color.z)};
    const Int rgb = byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16;
    store(transparent ? rgb | alpha_byte : drop_fourth_bytes(rgb), words[i]);
  }
  write_words<transparent ? 4 : 3>(words, pixels.area, frame);
}

void write_bytes(const Conventions& conventions, const Pixels& pixels, Frame& frame) {
  frame.color_channels == 4 ? write_bytes<true>(conventions, pixels, frame)
                            : write_bytes<false>(conventions, pixels, frame);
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
/// The columns of the tile's batches are `stride` floats apart.
void average(const float* samples, std::size_t stride, int n, const Rect area, bool clamped,
             Column<float>& means) {
  const Quad low = quad_of(clamped ? 0 : -std::numeric_limits<float>::infinity());
  const Quad high = quad_of(clamped ? 1 : std::numeric_limits<float>::infinity());
  const auto place = [stride](int x, int y) {
    return slot_at(x, y).batch * stride + slot_at(x, y).index;
  };

  // First down each column of samples, four at a time.
  std::array<float, std::size_t{batch_side} * tile_limit> column_sums;
  for (int y = 0; y < area.height(); ++y) {
    for (int x = area.x0 * n; x < area.x1 * n; x += batch_side) {
      std::array<Quad, 4> sums{};
      for (int row = 0; row < n; ++row) {
        const float* first = samples + place(x, (area.y0 + y) * n + row);
#pragma GCC unroll 4
        for (int k = 0; k < 4; ++k)
          sums[k] += lambert::min(
              lambert::max(load_quad(first + slot_at(k * block_side, 0).index), low), high);
      }
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k)
        store_quad(sums[k], &column_sums[y * tile_limit + x + k * block_side]);
    }
  }

  const float share = 1.0F / static_cast<float>(n * n);
  for (int i = 0; i < batch_size; i += lane_count) {
    const Int x = min(load(batch_grid.x[i]) + area.x0, area.x1 - 1);
    const Int y = min(load(batch_grid.y[i]), area.height() - 1);
    const Int first = y * tile_limit + x * n;
    Float sum = 0.0F;
    for (int k = 0; k < n; ++k) sum = sum + gather(&column_sums[k], first);
    store(sum * share, means[i]);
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
      average(tile.color[0][c].data(), sizeof(Column3) / sizeof(float), n, in_tile, clamped,
              color[c]);
    }
  };
  if (frame.color_channels == 4) {
    average(tile.alpha[0].data(), sizeof(Column<float>) / sizeof(float), n, in_tile, false, alpha);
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

void write_color(const Conventions& conventions, int antialias, const Tile& tile, Frame& frame) {
  LAMBERT_KERNEL(write_tile)(conventions, antialias, tile, frame);
}

}  // namespace lambert
#endif
