// A PNG's pixels are one zlib stream, which may be cut into IDAT chunks anywhere. So each strip of
// rows goes through stb_image_write by itself, with ISA-L as its compressor and its deflate blocks
// ended on a byte, and the strips' chunks are joined between one header and one checksum.

#include "api/output/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer/base/huge_pages.h"
#include "renderer/base/parallel.h"

namespace lambert {
namespace {

std::uint32_t chunk_checksum(const void* bytes, std::size_t size) {
  return crc32_gzip_refl(0, static_cast<const unsigned char*>(bytes), size);
}

unsigned char* deflate_strip(unsigned char* filtered, int size, int* packed_size, int level);

}  // namespace
}  // namespace lambert

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS lambert::deflate_strip
#define STBIW_CRC32 lambert::chunk_checksum
#include <stb_image_write.h>

namespace lambert {
namespace {

/// Small enough to stay in the second-level cache, large enough to pay for its Huffman table.
constexpr std::size_t strip_bytes = std::size_t{160} << 10;
/// Each pixel less the one to its left. It needs no row of another strip, and on rendered pictures
/// it is both faster than Paeth's filter and smaller than the difference from the row above.
constexpr int filter_sub = 1;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::array<unsigned char, 2> zlib_header{0x78, 0x01};
constexpr std::size_t chunk_frame = 12;  // Length, type and checksum.
constexpr std::size_t before_pixels = png_signature.size() + chunk_frame + 13;

struct FreeMemory {
  void operator()(void* memory) const { std::free(memory); }
};
using MallocBytes = std::unique_ptr<unsigned char, FreeMemory>;

struct Strip {
  bool is_first = false;
  bool is_last = false;

  std::size_t filtered_bytes = 0;
  std::uint32_t adler = 1;
  MallocBytes file;
  std::string_view chunk;  ///< In `file`.
};

/// stb_image_write hands its compressor no context of ours.
thread_local Strip* current_strip = nullptr;

unsigned char* deflate_strip(unsigned char* filtered, int size, int* packed_size, int /*level*/) {
  Strip& strip = *current_strip;
  strip.filtered_bytes = size;
  strip.adler = isal_adler32(1, filtered, strip.filtered_bytes);

  const std::size_t room = strip.filtered_bytes + strip.filtered_bytes / 8 + 1024;  // Noise grows.
  MallocBytes packed(static_cast<unsigned char*>(std::malloc(zlib_header.size() + room)));
  const MallocBytes tables(static_cast<unsigned char*>(std::malloc(ISAL_DEF_LVL1_DEFAULT)));
  if (!packed || !tables) return nullptr;

  isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.next_in = filtered;
  stream.avail_in = strip.filtered_bytes;
  stream.next_out = packed.get();
  if (strip.is_first) stream.next_out = std::ranges::copy(zlib_header, packed.get()).out;
  stream.avail_out = room;
  stream.level = 1;
  stream.level_buf = tables.get();
  stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream.flush = strip.is_last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = strip.is_last ? 1 : 0;
  if (isal_deflate_stateless(&stream) != COMP_OK) return nullptr;
  *packed_size = static_cast<int>(stream.next_out - packed.get());
  return packed.release();
}

/// Filters see only bytes, so 16-bit grey can pass for two channels of 8 bits.
Strip encode_strip(const PixelRows& image, std::size_t first_row, std::size_t end_row) {
  [[maybe_unused]] static const int set_once = stbi_write_force_png_filter = filter_sub;
  Strip strip;
  strip.is_first = first_row == 0;
  strip.is_last = std::cmp_equal(end_row, image.height);

  int size = 0;
  current_strip = &strip;
  strip.file.reset(stbi_write_png_to_mem(image.bytes + first_row * image.row_bytes(), 0,
                                         image.width, static_cast<int>(end_row - first_row),
                                         static_cast<int>(image.pixel_bytes()), &size));
  current_strip = nullptr;
  if (!strip.file) throw std::bad_alloc();
  strip.chunk = {reinterpret_cast<const char*>(strip.file.get()) + before_pixels,
                 size - before_pixels - chunk_frame};
  return strip;
}

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string png_chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(chunk_checksum(body.data(), body.size()));
}

std::string header_chunk(const PixelRows& image) {
  constexpr std::array<char, 5> color_type_by_channels{0, 0, 4, 2, 6};
  const std::string format{static_cast<char>(image.bits), color_type_by_channels.at(image.channels),
                           0, 0, 0};
  return png_chunk("IHDR", big_endian(image.width) + big_endian(image.height) + format);
}

}  // namespace

std::string encode_png(const PixelRows& image, const Control& control) {
  const std::size_t rows_per_strip = std::max<std::size_t>(1, strip_bytes / image.row_bytes());
  std::vector<Strip> strips((image.height + rows_per_strip - 1) / rows_per_strip);
  parallel_ranges(image.height, rows_per_strip, control, [&](std::size_t begin, std::size_t end) {
    strips[begin / rows_per_strip] = encode_strip(image, begin, end);
  });

  std::size_t size = before_pixels + 2 * chunk_frame + 4;
  for (const Strip& strip : strips) size += strip.chunk.size();
  std::string file;
  reserve_large(file, size);
  file.append(png_signature).append(header_chunk(image));
  uLong adler = 1;
  for (const Strip& strip : strips) {
    file.append(strip.chunk);
    adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.filtered_bytes));
  }
  file.append(png_chunk("IDAT", big_endian(adler))).append(png_chunk("IEND", ""));
  return file;
}

}  // namespace lambert
