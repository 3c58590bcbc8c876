#include "tests/grading/files.h"

#include <spng.h>

namespace lambert::grading {

std::string png_file(int width, int height, const std::vector<int>& samples, PngKind kind) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                spng_ctx_free);
  spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{};
  header.width = width;
  header.height = height;
  header.bit_depth = kind.bits;
  header.color_type = kind.color_type;
  header.interlace_method = kind.interlaced ? 1 : 0;
  REQUIRE(spng_set_ihdr(png.get(), &header) == 0);
  spng_plte palette{.n_entries = 256, .entries = {}};
  for (int i = 0; i < 256; ++i) {
    palette.entries[i].red = palette.entries[i].green = palette.entries[i].blue = 255 - i;
  }
  if (kind.color_type == 3) REQUIRE(spng_set_plte(png.get(), &palette) == 0);

  const std::string bytes = kind.bits == 16
                                ? bytes_of<std::uint16_t>({samples.begin(), samples.end()})
                                : bytes_of<std::uint8_t>({samples.begin(), samples.end()});
  REQUIRE(spng_encode_image(png.get(), bytes.data(), bytes.size(), SPNG_FMT_PNG,
                            SPNG_ENCODE_FINALIZE) == 0);
  std::size_t size = 0;
  int error = 0;
  const std::unique_ptr<void, decltype(&std::free)> file(
      spng_get_png_buffer(png.get(), &size, &error), std::free);
  return {static_cast<const char*>(file.get()), size};
}

std::string pgm_file(int width, const std::vector<int>& levels) {
  return "P5 " + std::to_string(width) + ' ' + std::to_string(levels.size() / width) + " 255\n" +
         bytes_of<std::uint8_t>({levels.begin(), levels.end()});
}

std::string npy_file(const std::string& dictionary, const std::string& numbers) {
  return std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(dictionary.size()) + '\0' +
         dictionary + numbers;
}

std::string depth_file(int width, const std::vector<float>& depths) {
  return npy_file("{'descr': '<f4', 'fortran_order': False, 'shape': (" +
                      std::to_string(depths.size() / width) + ", " + std::to_string(width) + "), }",
                  bytes_of(depths));
}

Comparison compare_bytes(const std::string& expected, const std::string& actual,
                         const CompareOptions& options, const std::string& mask) {
  FilesToCompare files{image_file(expected), image_file(actual)};
  if (!mask.empty()) files.mask = image_file(mask);
  return compare_files(files, options, false, Limits().pixels, Control()).comparison;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

}  // namespace lambert::grading
