#include "grading/image/image_file.h"

#include <spng.h>
#include <turbojpeg.h>

#include <limits>
#include <memory>

#include "api/import/formats/image.h"

namespace lambert::grading {
namespace {

using importer::Place;

class Png {
 public:
  // Each chunk has a checksum, so zlib need not take another.
  explicit Png(const File& file)
      : file_(file), state_(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free) {
    if (!state_) throw std::bad_alloc();
    constexpr std::size_t metadata_limit = std::size_t{16} << 20;
    check(spng_set_chunk_limits(state_.get(), metadata_limit, metadata_limit));
    check(spng_set_png_buffer(state_.get(), file.bytes.data(), file.bytes.size()));
  }

  spng_ihdr header() {
    spng_ihdr found{};
    check(spng_get_ihdr(state_.get(), &found));
    return found;
  }

  /// Straight into the image, since a copy would cost a fifth of a comparison.
  template <class Pixel>
  void decode(spng_format format, Image<Pixel>& image, const Control& control) {
    const int transparency = format == SPNG_FMT_RGBA8 ? SPNG_DECODE_TRNS : 0;
    check(spng_decode_image(state_.get(), nullptr, 0, format,
                            SPNG_DECODE_PROGRESSIVE | transparency));
    for (int status = 0; status != SPNG_EOI;) {
      control.check();
      spng_row_info row{};
      check(spng_get_row_info(state_.get(), &row));
      status = spng_decode_row(state_.get(), image.row(static_cast<int>(row.row_num)),
                               sizeof(Pixel) * image.width);
      check(status);
    }
  }

 private:
  void check(int status) const {
    if (status == 0 || status == SPNG_EOI) return;
    if (status == SPNG_IO_EOF) Place{file_}.fail("the PNG is cut short");
    Place{file_}.fail(std::string("the PNG is damaged: ") + spng_strerror(status));
  }

  const File& file_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> state_;
};

std::string why_no_image(std::string_view bytes) {
  if (bytes.empty()) return "the file is empty";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return "the file is UTF-16 text, as PowerShell's > writes it; have the program write the file";
  }
  return "this is no PNG, JPEG, PPM, PGM, PFM or NPY file";
}

Picture picture_of_raster(const File& file, const Raster& raster, const Control& control) {
  Picture picture(static_cast<int>(raster.width), static_cast<int>(raster.height));
  const auto scale = static_cast<float>(255 / raster.white);
  // In this order, NaN gives 0.
  const auto level = [scale](float number) {
    return static_cast<std::uint8_t>(std::min(std::max(0.0F, number * scale + 0.5F), 255.0F));
  };
  const std::size_t channels = raster.channels;
  const std::size_t step = channels < 3 ? 0 : 1;
  read_rows(file, raster, control, [&](int y, std::span<const float> numbers) {
    Rgba* pixel = picture.row(y);
    for (std::size_t i = 0; i < numbers.size(); i += channels) {
      const std::uint8_t alpha = channels % 2 == 0 ? level(numbers[i + channels - 1]) : 255;
      *pixel++ = premultiplied(
          {level(numbers[i]), level(numbers[i + step]), level(numbers[i + 2 * step]), alpha});
    }
  });
  return picture;
}

}  // namespace

ImageFile::ImageFile(File file) : file_(std::move(file)) {
  if (is_netpbm(file_.bytes) || is_npy(file_.bytes)) {
    raster_ = is_npy(file_.bytes) ? read_npy_header(file_) : read_netpbm_header(file_);
    width_ = static_cast<int>(raster_->width);
    height_ = static_cast<int>(raster_->height);
  } else if (!importer::is_image(file_.bytes)) {
    Place{file_}.fail(why_no_image(file_.bytes));
  } else if (is_png()) {
    read_png_header();
  } else {
    read_jpeg_header();
  }
}

void ImageFile::read_png_header() {
  const spng_ihdr header = Png(file_).header();
  width_ = static_cast<int>(header.width);
  height_ = static_cast<int>(header.height);
  is_grey_16_ = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && header.bit_depth == 16;
}

void ImageFile::read_jpeg_header() {
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
  if (!jpeg) throw std::bad_alloc();
  int unused = 0;
  tjDecompressHeader3(jpeg.get(), reinterpret_cast<const unsigned char*>(file_.bytes.data()),
                      file_.bytes.size(), &width_, &height_, &unused, &unused);
  if (width_ <= 0 || height_ <= 0) Place{file_}.fail("the JPEG's header is damaged or cut short");
}

void ImageFile::check_limit(std::uint64_t max_pixels) const {
  Place{file_, size_text(width_, height_)}.check_limit(pixel_count(), max_pixels, "pixels");
}

Picture ImageFile::picture(const Control& control) const {
  if (!may_hold_color()) Place{file_}.fail("it holds depths, where a picture is wanted");
  if (raster_) return picture_of_raster(file_, *raster_, control);
  if (is_png()) {
    Picture picture(width_, height_);
    Png(file_).decode(SPNG_FMT_RGBA8, picture, control);
    premultiply(picture, control);
    return picture;
  }
  const TextureImage decoded =
      importer::read_image(file_, control, [&](const Place& place, std::uint64_t pixels) {
        place.check_limit(pixels, pixel_count(), "pixels");
      });
  return picture_of(decoded.rgba, decoded.width, decoded.height, control);
}

DepthMap ImageFile::depths(double depth_scale, const Control& control) const {
  if (!may_hold_depth()) {
    Place{file_}.fail(
        "it holds a picture, where depths are wanted: one float a pixel in an NPY or PFM file, or "
        "a 16-bit grey PNG");
  }
  if (raster_) {
    DepthMap map(width_, height_);
    read_rows(file_, *raster_, control,
              [&](int y, std::span<const float> row) { std::ranges::copy(row, map.row(y)); });
    return map;
  }
  Image<std::uint16_t> steps(width_, height_);
  Png(file_).decode(SPNG_FMT_PNG, steps, control);
  return converted(steps, control, [depth_scale](std::uint16_t count) {
    return count == 0 ? std::numeric_limits<float>::infinity()
                      : static_cast<float>(count / depth_scale);
  });
}

Flags ImageFile::mask(const Control& control) const {
  if (is_float_plane()) {
    return converted(depths(1, control), control,
                     [](float number) { return static_cast<std::uint8_t>(number != 0); });
  }
  return converted(picture(control), control, [](const Rgba& pixel) {
    return static_cast<std::uint8_t>((pixel[0] | pixel[1] | pixel[2]) != 0);
  });
}

std::string size_text(int width, int height) {
  return std::to_string(width) + "×" + std::to_string(height);
}

}  // namespace lambert::grading
