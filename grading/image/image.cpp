#include "grading/image/image.h"

#include <cstring>
#include <numeric>

namespace lambert::grading {

void premultiply(Picture& straight, const Control& control) {
  for_each_row(straight, control, [&](int y) {
    const std::span row(straight.row(y), straight.width);
    std::uint32_t common = ~0U;
    for (const Rgba& pixel : row) common &= word_of(pixel);
    if (common >> 24 != 255) std::ranges::transform(row, row.begin(), premultiplied);
  });
}

Picture picture_of(std::span<const std::uint8_t> bytes, int width, int height,
                   const Control& control) {
  Picture picture(width, height);
  const std::size_t channels = bytes.size() / picture.pixels.size();
  for_each_row(picture, control, [&picture, bytes, width, channels](int y) {
    const std::uint8_t* from = &bytes[channels * y * width];
    Rgba* const first = picture.row(y);
    Rgba* const last = first + width - 1;
    if (channels == 4) {
      std::memcpy(first, from, channels * width);
      return;
    }
    // Four bytes move faster than three, and all but a row's last pixel have one after them.
    for (Rgba* pixel = first; pixel < last; ++pixel, from += 3) {
      std::memcpy(pixel, from, 4);
      (*pixel)[3] = 255;
    }
    *last = {from[0], from[1], from[2], 255};
  });
  if (channels == 4) premultiply(picture, control);
  return picture;
}

std::int64_t count_set(const Flags& flags) {
  std::int64_t count = 0;
  for (int y = 0; y < flags.height; ++y) {
    count += std::accumulate(flags.row(y), flags.row(y) + flags.width, 0);
  }
  return count;
}

}  // namespace lambert::grading
