#include <rapidcheck.h>
#include <spng.h>
#include <stb_image.h>
#include <tbb/task_arena.h>
#include <zlib.h>

#include <algorithm>
#include <random>

#include "api/output/arrays.h"
#include "api/output/jpeg.h"
#include "tests/api/helpers.h"

namespace lambert::test {

DecodedPng decode_png(const std::string& file) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  spng_ihdr header{};
  std::size_t size = 0;
  REQUIRE(spng_set_png_buffer(decoder.get(), file.data(), file.size()) == 0);
  REQUIRE(spng_get_ihdr(decoder.get(), &header) == 0);
  REQUIRE(spng_decoded_image_size(decoder.get(), SPNG_FMT_RAW, &size) == 0);
  std::vector<std::uint8_t> bytes(size);
  REQUIRE(spng_decode_image(decoder.get(), bytes.data(), size, SPNG_FMT_RAW, 0) == 0);
  REQUIRE(spng_decode_chunks(decoder.get()) == 0);
  return {static_cast<int>(header.width), static_cast<int>(header.height), header.bit_depth,
          header.color_type, bytes};
}

namespace {

/// Runs of one value up to `longest_run` long: 1 gives noise.
std::vector<std::uint8_t> random_runs(std::size_t size, unsigned longest_run, unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<std::uint8_t> bytes;
  while (bytes.size() < size) {
    bytes.resize(bytes.size() + 1 + random() % longest_run, random() >> 8);
  }
  bytes.resize(size);
  return bytes;
}

/// Whether the IDAT chunks make one whole zlib stream. Decoders often stop at the last pixel, and
/// never see its end or its checksum.
bool has_whole_stream(std::string_view file, std::size_t filtered_size) {
  std::vector<Bytef> stream;
  for (std::size_t at = 8; at < file.size();) {
    const std::size_t length = std::byteswap(numbers_in<std::uint32_t>(file.substr(at, 4))[0]);
    const std::string_view data = file.substr(at + 8, length);
    if (file.substr(at + 4, 4) == "IDAT") stream.insert(stream.end(), data.begin(), data.end());
    at += length + 12;
  }
  std::vector<Bytef> filtered(filtered_size);
  uLongf made = filtered.size();
  uLong used = stream.size();
  return uncompress2(filtered.data(), &made, stream.data(), &used) == Z_OK &&
         made == filtered_size && used == stream.size();
}

TEST_CASE("a PNG of any size and kind decodes to its pixels") {
  REQUIRE(rc::check([](unsigned seed) {
    const auto [channels, bits, color_type] = *rc::gen::element(
        std::array{1, 8, 0}, std::array{1, 16, 0}, std::array{3, 8, 2}, std::array{4, 8, 6});
    const int width = *rc::gen::inRange(1, 700);
    const int height = *rc::gen::inRange(1, 400);
    const auto pixels =
        random_runs(width * height * channels * bits / 8, *rc::gen::element(5U, 3000U), seed);
    const std::string file = encode_png({pixels.data(), width, height, channels, bits}, Control());
    const DecodedPng decoded = decode_png(file);
    RC_ASSERT(decoded.width == width && decoded.height == height);
    RC_ASSERT(decoded.bits == bits && decoded.color_type == color_type);
    RC_ASSERT(std::ranges::equal(decoded.bytes, pixels));
    RC_ASSERT(has_whole_stream(file, pixels.size() + height));
  }));
}

TEST_CASE("noise, one colour and extreme shapes survive the strips") {
  const auto [width, height] = GENERATE(std::pair{1, 1}, std::pair{32768, 17}, std::pair{3, 32768},
                                        std::pair{512, 256}, std::pair{512, 257});
  const std::size_t size = std::size_t{3} * width * height;
  for (const auto& pixels : {random_runs(size, 1, 7), std::vector<std::uint8_t>(size, 0),
                             std::vector<std::uint8_t>(size, 255)}) {
    const std::string file = encode_png({pixels.data(), width, height}, Control());
    CHECK(std::ranges::equal(decode_png(file).bytes, pixels));
    CHECK(has_whole_stream(file, size + height));
  }
}

TEST_CASE("a PNG's bytes do not depend on the threads") {
  const auto pixels = random_runs(std::size_t{800} * 600 * 3, 40, 1);
  const auto encode_on = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return encode_png({pixels.data(), 800, 600}, Control()); });
  };
  CHECK((encode_on(1) == encode_on(2)));
}

TEST_CASE("a cancelled job stops in the PNG and JPEG encoders") {
  const std::vector<std::uint8_t> pixels(300);
  Control control;
  control.cancel();
  CHECK_THROWS_AS(encode_png({pixels.data(), 10, 10}, control), Stopped);
  CHECK_THROWS_AS(encode_jpeg({pixels.data(), 10, 10}, control), Stopped);
}

std::vector<std::uint8_t> decode_jpeg(const std::string& file, int width, int height) {
  std::pair size(0, 0);
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &size.first, &size.second, nullptr, 3),
      stbi_image_free);
  REQUIRE(decoded != nullptr);
  REQUIRE(size == std::pair(width, height));
  return {decoded.get(), decoded.get() + std::size_t{3} * width * height};
}

TEST_CASE("a JPEG decodes to nearly its pixels, in one strip or in many") {
  const auto [width, height] = GENERATE(std::pair{1, 1}, std::pair{70, 50}, std::pair{1001, 1300},
                                        std::pair{32768, 17}, std::pair{3, 32768});
  const auto zigzag = [](int i) { return static_cast<std::uint8_t>(std::abs(i % 400 - 200)); };
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) pixels.insert(pixels.end(), {zigzag(x), zigzag(y), 200});
  }
  const std::string file = encode_jpeg({pixels.data(), width, height}, Control());
  CHECK(std::ranges::equal(pixels, decode_jpeg(file, width, height),
                           [](int a, int b) { return std::abs(a - b) <= 4; }));
}

TEST_CASE("a JPEG has the same pixels in strips as in one piece, which the library may insist on") {
  constexpr int side = 500;
  std::vector<std::uint8_t> noise(std::size_t{3} * side * side);
  for (std::uint32_t i = 0; i < noise.size(); ++i) noise[i] = (i * i * 2654435761U) >> 24;
  const std::string in_strips = encode_jpeg({noise.data(), side, side}, Control());
  setenv("TJ_OPTIMIZE", "1", 1);  // NOLINT(concurrency-mt-unsafe)
  const std::string in_one_piece = encode_jpeg({noise.data(), side, side}, Control());
  unsetenv("TJ_OPTIMIZE");  // NOLINT(concurrency-mt-unsafe)

  constexpr std::string_view first_restart = "\xFF\xD0";
  CHECK(in_strips.contains(first_restart));
  CHECK(!in_one_piece.contains(first_restart));
  CHECK((decode_jpeg(in_strips, side, side) == decode_jpeg(in_one_piece, side, side)));
}

TEST_CASE("an npy file has NumPy's header, and then the numbers") {
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  const std::string file = encode_npy(values, 3, 2);
  CHECK(file.starts_with(std::string("\x93NUMPY\1\0", 8)));
  CHECK(file.contains("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }"));
  CHECK(file.find('\n') % 64 == 63);
  CHECK(npy_numbers<float>(file) == values);
  CHECK(encode_npy(values, 2, 1).contains("(1, 2, 3)"));
  CHECK(encode_npy(std::vector<std::int32_t>{-1}, 1, 1).contains("'<i4'"));
}

TEST_CASE("a PFM file runs from the bottom row") {
  const std::string file = encode_pfm(std::vector<float>{1, 2, 3, 4, 5, 6}, 3, 2);
  const std::string header = "Pf\n3 2\n-1.0\n";
  REQUIRE(file.starts_with(header));
  CHECK(numbers_in<float>(file.substr(header.size())) == std::vector<float>{4, 5, 6, 1, 2, 3});
}

}  // namespace
}  // namespace lambert::test
