#pragma once

#include <cstdint>
#include <string>

#include "renderer/base/control.h"

namespace lambert {

/// Pixels row by row from the top, with nothing between the rows.
struct PixelRows {
  const std::uint8_t* bytes = nullptr;
  int width = 0;
  int height = 0;
  int channels = 3;  ///< 1 is grey, 3 is RGB and 4 is RGBA.
  int bits = 8;      ///< Or, for grey, 16 with the high byte first.

  std::size_t pixel_bytes() const { return channels * bits / 8; }
  std::size_t row_bytes() const { return pixel_bytes() * width; }
};

/// Compresses strips of rows on all the arena's threads. The file does not depend on their number.
std::string encode_png(const PixelRows& image, const Control& control);

}  // namespace lambert
