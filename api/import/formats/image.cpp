#include "api/import/formats/image.h"

#include <spng.h>
#include <turbojpeg.h>

#include "renderer/base/huge_pages.h"

namespace lambert::importer {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

TextureImage reserve_image(std::uint32_t width, std::uint32_t height, const File& file,
                           const AllowTexels& allow) {
  const std::uint64_t texels = std::uint64_t{width} * height;
  const Place place{file, std::to_string(width) + " by " + std::to_string(height)};
  if (texels == 0) place.fail("the picture is empty");
  allow(place, texels);
  TextureImage image;
  image.width = static_cast<int>(width);
  image.height = static_cast<int>(height);
  resize_large(image.rgba, 4 * texels);
  return image;
}

bool any_holes(const TextureImage& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] < 128) return true;
  }
  return false;
}

TextureImage read_png(const File& file, const Control& control, const AllowTexels& allow) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  if (!png) throw std::bad_alloc();
  // Handing over the bytes bit by bit tells us the offset of a fault.
  std::string_view unread = file.bytes;
  const auto supply = [](spng_ctx* /*png*/, void* user, void* target, std::size_t size) -> int {
    std::string_view& rest = *static_cast<std::string_view*>(user);
    if (size > rest.size()) return SPNG_IO_EOF;
    rest.remove_prefix(rest.copy(static_cast<char*>(target), size));
    return 0;
  };
  const auto check = [&](int status) {
    if (status == 0 || status == SPNG_EOI) return;
    Place::at_offset(file, file.bytes.size() - unread.size())
        .fail(status == SPNG_IO_EOF ? std::string("the PNG is cut short")
                                    : std::string("the PNG is damaged: ") + spng_strerror(status));
  };
  constexpr std::size_t metadata_limit = std::size_t{64} << 20;
  check(spng_set_png_stream(png.get(), supply, &unread));
  check(spng_set_chunk_limits(png.get(), metadata_limit, metadata_limit));

  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));
  TextureImage image = reserve_image(header.width, header.height, file, allow);
  check(spng_decode_image(png.get(), nullptr, 0, SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  const std::size_t row_bytes = std::size_t{4} * header.width;
  for (int status = 0; status != SPNG_EOI;) {
    control.check();
    spng_row_info row{};
    check(spng_get_row_info(png.get(), &row));
    status = spng_decode_row(png.get(), &image.rgba[row.row_num * row_bytes], row_bytes);
    check(status);
  }
  image.has_holes = any_holes(image);
  return image;
}

TextureImage read_jpeg(const File& file, const AllowTexels& allow) {
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
  if (!jpeg) throw std::bad_alloc();
  const auto check = [&](int status) {
    if (status == 0) return;
    // Cameras leave stray bytes between segments. Any other warning means made-up pixels.
    const bool is_warning = tjGetErrorCode(jpeg.get()) == TJERR_WARNING;
    const std::string cause = tjGetErrorStr2(jpeg.get());
    if (is_warning && cause.find("extraneous bytes") != std::string::npos) return;
    Place{file}.fail("the JPEG cannot be read: " + cause);
  };
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.bytes.data());
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int color_space = 0;
  check(tjDecompressHeader3(jpeg.get(), bytes, file.bytes.size(), &width, &height, &subsampling,
                            &color_space));
  if (color_space == TJCS_CMYK || color_space == TJCS_YCCK) {
    Place{file}.fail("the JPEG is CMYK; save it as RGB");
  }
  TextureImage image = reserve_image(width, height, file, allow);
  std::ranges::fill(image.rgba, 0);  // A warning can hide a later error that leaves rows unwritten.
  // The accurate integer transform gives the same bytes on every processor.
  check(tjDecompress2(jpeg.get(), bytes, file.bytes.size(), image.rgba.data(), width, 0, height,
                      TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
  return image;
}

}  // namespace

bool is_image(std::string_view bytes) { return is_png(bytes) || is_jpeg(bytes); }

TextureImage read_image(const File& file, const Control& control, const AllowTexels& allow) {
  control.check();
  if (is_png(file.bytes)) return read_png(file, control, allow);
  if (is_jpeg(file.bytes)) return read_jpeg(file, allow);
  Place{file}.fail("a texture must be a PNG or a JPEG");
}

TextureImage read_image(const File& file, Context& context) {
  return read_image(file, context.control, std::bind_front(&Context::spend_texels, &context));
}

}  // namespace lambert::importer
