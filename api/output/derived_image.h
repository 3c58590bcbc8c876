#pragma once

#include <array>

#include "api/output/png.h"
#include "renderer/base/parallel.h"
#include "renderer/frame/frame.h"

namespace lambert {

using Grey8 = std::array<std::uint8_t, 1>;
using Grey16 = std::array<std::uint8_t, 2>;
using Rgb8 = std::array<std::uint8_t, 3>;

inline Grey16 grey16(std::uint32_t level) {
  return {static_cast<std::uint8_t>(level >> 8), static_cast<std::uint8_t>(level)};
}

/// An image of a frame's size, whose pixel i is `pixel_at(i)`: a Grey8, a Grey16 or an Rgb8.
class DerivedImage {
 public:
  template <class PixelAt>
  DerivedImage(const Frame& frame, const Control& control, PixelAt pixel_at) {
    constexpr std::size_t size = sizeof(pixel_at(0));
    const std::size_t count = static_cast<std::size_t>(frame.width) * frame.height;
    bytes_.resize(count * size);
    parallel_ranges(count, 32768, control, [&](std::size_t begin, std::size_t end) {
      // Local copies, since a store of bytes could change anything else for all the compiler knows.
      std::uint8_t* const out = bytes_.data();
      const PixelAt local_pixel_at = pixel_at;
      for (std::size_t i = begin; i < end; ++i) {
        const auto pixel = local_pixel_at(i);
        for (std::size_t byte = 0; byte < size; ++byte) out[i * size + byte] = pixel[byte];
      }
    });
    rows_ = {bytes_.data(), frame.width, frame.height, size == 3 ? 3 : 1, size == 2 ? 16 : 8};
  }
  DerivedImage(const DerivedImage&) = delete;
  DerivedImage& operator=(const DerivedImage&) = delete;
  ~DerivedImage() = default;

  const PixelRows& rows() const { return rows_; }

 private:
  Buffer<std::uint8_t> bytes_;
  PixelRows rows_;
};

}  // namespace lambert
