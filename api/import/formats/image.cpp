#include "api/import/formats/image.h"

#include <spng.h>
#include <turbojpeg.h>

#include "renderer/base/huge_pages.h"

namespace lambert::importer {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

bool any_holes(const TextureImage& image) {
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    if (image.rgba[alpha] < 128) return true;
  }
  return false;
}

class PngReader {
 public:
  // Each chunk has a checksum, so zlib need not take another.
  explicit PngReader(const File& file)
      : file_(file),
        unread_(file.bytes),
        png_(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free) {
    if (!png_) throw std::bad_alloc();
    constexpr std::size_t metadata_limit = std::size_t{64} << 20;
    check(spng_set_png_stream(png_.get(), supply, &unread_));
    check(spng_set_chunk_limits(png_.get(), metadata_limit, metadata_limit));
  }

  ImageHeader header() {
    spng_ihdr found{};
    check(spng_get_ihdr(png_.get(), &found));
    return {static_cast<int>(found.width), static_cast<int>(found.height),
            found.color_type == SPNG_COLOR_TYPE_GRAYSCALE && found.bit_depth == 16};
  }

  void decode(spng_format format, std::span<std::byte> pixels, const Control& control) {
    const std::size_t row_bytes = pixels.size() / header().height;
    const int transparency = format == SPNG_FMT_RGBA8 ? SPNG_DECODE_TRNS : 0;
    check(
        spng_decode_image(png_.get(), nullptr, 0, format, SPNG_DECODE_PROGRESSIVE | transparency));
    for (int status = 0; status != SPNG_EOI;) {
      control.check();
      spng_row_info row{};
      check(spng_get_row_info(png_.get(), &row));
      status = spng_decode_row(png_.get(), &pixels[row.row_num * row_bytes], row_bytes);
      check(status);
    }
  }

 private:
  /// Handing over the bytes bit by bit tells us the offset of a fault.
  static int supply(spng_ctx* /*png*/, void* user, void* target, std::size_t size) {
    std::string_view& rest = *static_cast<std::string_view*>(user);
    if (size > rest.size()) return SPNG_IO_EOF;
    rest.remove_prefix(rest.copy(static_cast<char*>(target), size));
    return 0;
  }

  void check(int status) const {
    if (status == 0 || status == SPNG_EOI) return;
    Place::at_offset(file_, file_.bytes.size() - unread_.size())
        .fail(status == SPNG_IO_EOF ? std::string("the PNG is cut short")
                                    : std::string("the PNG is damaged: ") + spng_strerror(status));
  }

  const File& file_;
  std::string_view unread_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png_;
};

class JpegReader {
 public:
  explicit JpegReader(const File& file) : file_(file), jpeg_(tjInitDecompress(), tjDestroy) {
    if (!jpeg_) throw std::bad_alloc();
  }

  ImageHeader header() {
    ImageHeader found;
    int subsampling = 0;
    int color_space = 0;
    check(tjDecompressHeader3(jpeg_.get(), bytes(), file_.bytes.size(), &found.width, &found.height,
                              &subsampling, &color_space));
    if (found.pixel_count() == 0) Place{file_}.fail("the JPEG's header is damaged or cut short");
    if (color_space == TJCS_CMYK || color_space == TJCS_YCCK) {
      Place{file_}.fail("the JPEG is CMYK; save it as RGB");
    }
    return found;
  }

  void decode(std::span<std::byte> pixels) {
    const ImageHeader size = header();
    // A warning can hide a later error that leaves rows unwritten.
    std::ranges::fill(pixels, std::byte());
    // The accurate integer transform gives the same bytes on every processor.
    check(tjDecompress2(jpeg_.get(), bytes(), file_.bytes.size(),
                        reinterpret_cast<unsigned char*>(pixels.data()), size.width, 0, size.height,
                        TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
  }

 private:
  const unsigned char* bytes() const {
    return reinterpret_cast<const unsigned char*>(file_.bytes.data());
  }

  void check(int status) const {
    if (status == 0) return;
    // Cameras leave stray bytes between segments. Any other warning means made-up pixels.
    const bool is_warning = tjGetErrorCode(jpeg_.get()) == TJERR_WARNING;
    const std::string cause = tjGetErrorStr2(jpeg_.get());
    if (is_warning && cause.contains("extraneous bytes")) return;
    Place{file_}.fail("the JPEG cannot be read: " + cause);
  }

  const File& file_;
  std::unique_ptr<void, decltype(&tjDestroy)> jpeg_;
};

}  // namespace

bool is_image(std::string_view bytes) { return is_png(bytes) || is_jpeg(bytes); }

ImageHeader read_image_header(const File& file) {
  return is_png(file.bytes) ? PngReader(file).header() : JpegReader(file).header();
}

void decode_rgba(const File& file, std::span<std::byte> pixels, const Control& control) {
  control.check();
  if (is_png(file.bytes)) {
    PngReader(file).decode(SPNG_FMT_RGBA8, pixels, control);
  } else {
    JpegReader(file).decode(pixels);
  }
}

void decode_grey_16(const File& file, std::span<std::uint16_t> pixels, const Control& control) {
  PngReader(file).decode(SPNG_FMT_PNG, std::as_writable_bytes(pixels), control);
}

TextureImage read_image(const File& file, const Control& control, const AllowTexels& allow) {
  if (!is_image(file.bytes)) Place{file}.fail("a texture must be a PNG or a JPEG");
  const ImageHeader header = read_image_header(file);
  allow({file, std::to_string(header.width) + " by " + std::to_string(header.height)},
        header.pixel_count());

  TextureImage image;
  image.width = header.width;
  image.height = header.height;
  resize_large(image.rgba, 4 * header.pixel_count());
  decode_rgba(file, std::as_writable_bytes(std::span(image.rgba)), control);
  image.has_holes = is_png(file.bytes) && any_holes(image);
  return image;
}

TextureImage read_image(const File& file, Context& context) {
  return read_image(file, context.control, std::bind_front(&Context::spend_texels, &context));
}

}  // namespace lambert::importer
