// After a restart marker a JPEG's blocks owe nothing to those before. So strips of rows are encoded
// as JPEGs of their own, and their blocks are joined under one header with such a marker between.

#include "api/output/jpeg.h"

#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "renderer/base/buffer.h"
#include "renderer/base/huge_pages.h"
#include "renderer/base/parallel.h"

namespace lambert {
namespace {

constexpr std::size_t block_side = 8;
constexpr std::size_t blocks_per_strip = 2048;

// Places in a baseline JPEG with the standard's Huffman tables.
constexpr std::size_t height_place = 163;
constexpr std::size_t scan_place = 609;
constexpr std::size_t blocks_place = 623;
constexpr std::string_view start_of_scan = "\xFF\xDA";
constexpr std::string_view define_restart_interval{"\xFF\xDD\x00\x04", 4};
constexpr std::string_view end_of_image = "\xFF\xD9";

std::string jpeg_of_rows(const PixelRows& image, std::size_t begin, std::size_t end) {
  constexpr int quality = 92;
  constexpr int sampling = TJSAMP_444;  // Rendered edges are sharp in colour too.
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  if (!encoder) throw std::bad_alloc();

  const auto height = static_cast<int>(end - begin);
  Buffer<unsigned char> file(tjBufSize(image.width, height, sampling));
  unsigned char* start = file.data();
  unsigned long size = file.size();
  if (tjCompress2(encoder.get(), image.bytes + begin * image.row_bytes(), image.width, 0, height,
                  TJPF_RGB, &start, &size, sampling, quality,
                  TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) != 0) {
    throw std::runtime_error(tjGetErrorStr2(encoder.get()));
  }
  return {reinterpret_cast<const char*>(start), size};
}

std::string two_bytes(std::size_t number) {
  return {static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string join_strips(const std::vector<std::string>& strips, int height, std::size_t interval) {
  std::string file = strips.front().substr(0, blocks_place);
  file.replace(height_place, 2, two_bytes(height));
  file.insert(scan_place, std::string(define_restart_interval) + two_bytes(interval));
  std::size_t size = file.size();
  for (const std::string& strip : strips) size += strip.size() - blocks_place;
  reserve_large(file, size);
  for (std::size_t i = 0; i < strips.size(); ++i) {
    if (i > 0) file += two_bytes(0xFFD0 + (i - 1) % 8);  // The restart markers count in a circle.
    file.append(strips[i], blocks_place, strips[i].size() - blocks_place - end_of_image.size());
  }
  file += end_of_image;
  return file;
}

}  // namespace

std::string encode_jpeg(const PixelRows& image, const Control& control) {
  const std::size_t blocks_across = (image.width + block_side - 1) / block_side;
  const std::size_t blocks_down = std::max<std::size_t>(1, blocks_per_strip / blocks_across);
  const std::size_t rows = blocks_down * block_side;
  std::vector<std::string> strips((image.height + rows - 1) / rows);
  parallel_ranges(image.height, rows, control, [&](std::size_t begin, std::size_t end) {
    strips[begin / rows] = jpeg_of_rows(image, begin, end);
  });
  // Variables such as TJ_OPTIMIZE make the library write other headers, which no strips can share.
  if (strips.front().find(start_of_scan) != scan_place) return jpeg_of_rows(image, 0, image.height);
  return join_strips(strips, image.height, blocks_across * blocks_down);
}

}  // namespace lambert
