#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "renderer/base/buffer.h"
#include "renderer/base/huge_pages.h"
#include "renderer/base/parallel.h"

namespace lambert::grading {

/// Pixels row by row from the top.
template <class Pixel>
struct Image {
  int width = 0;
  int height = 0;
  Buffer<Pixel> pixels;

  Image() = default;
  /// The pixels start unset.
  Image(int columns, int rows) : width(columns), height(rows) {
    resize_large(pixels, static_cast<std::size_t>(columns) * rows);
  }

  bool empty() const { return pixels.empty(); }
  Pixel* row(int y) { return pixels.data() + static_cast<std::size_t>(y) * width; }
  const Pixel* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * width; }
  Pixel& at(int x, int y) { return row(y)[x]; }
  const Pixel& at(int x, int y) const { return row(y)[x]; }
};

/// Premultiplied, so that the colour of what cannot be seen does not count.
using Rgba = std::array<std::uint8_t, 4>;
using Picture = Image<Rgba>;
/// Infinity where nothing is hit.
using DepthMap = Image<float>;
/// 1 or 0 for each pixel.
using Flags = Image<std::uint8_t>;

/// Red is the low byte. Loops over words vectorise, where loops over a pixel's bytes do not.
inline std::uint32_t word_of(const Rgba& pixel) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t word = 0;
  std::memcpy(&word, &pixel, sizeof(word));
  return word;
}

inline Rgba premultiplied(const Rgba& straight) {
  if (straight[3] == 255) return straight;
  const auto scaled = [&](int c) {
    return static_cast<std::uint8_t>((straight[c] * straight[3] + 127) / 255);
  };
  return {scaled(0), scaled(1), scaled(2), straight[3]};
}

/// Runs `body(y)` for each row of an image, on the threads of the caller's arena.
template <class Pixel, class Body>
void for_each_row(const Image<Pixel>& image, const Control& control, Body body) {
  const std::size_t grain = 1 + 32768 / std::max(image.width, 1);
  parallel_ranges(image.height, grain, control, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) body(static_cast<int>(y));
  });
}

/// Runs `body(x, y)` for each flag that is set, which it may clear.
template <class Body>
void for_each_set(const Flags& flags, const Control& control, Body body) {
  for_each_row(flags, control, [&](int y) {
    const std::uint8_t* const row = flags.row(y);
    for (int x = 0; x < flags.width; ++x) {
      if (row[x] == 0) {
        const void* const next = std::memchr(row + x, 1, flags.width - x);
        if (next == nullptr) return;
        x = static_cast<int>(static_cast<const std::uint8_t*>(next) - row);
      }
      body(x, y);
    }
  });
}

/// The image of `convert(pixel)`.
template <class Pixel, class Convert>
auto converted(const Image<Pixel>& image, const Control& control, Convert convert) {
  Image<decltype(convert(Pixel()))> result(image.width, image.height);
  for_each_row(image, control, [&](int y) {
    std::transform(image.row(y), image.row(y) + image.width, result.row(y), convert);
  });
  return result;
}

void premultiply(Picture& straight, const Control& control);

/// From 8-bit RGB, or RGBA with straight alpha.
Picture picture_of(std::span<const std::uint8_t> bytes, int width, int height,
                   const Control& control);

std::int64_t count_set(const Flags& flags);

}  // namespace lambert::grading
