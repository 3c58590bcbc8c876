#include "grading/image/image_file.h"

#include <limits>

#include "api/import/base/words.h"
#include "api/import/formats/image.h"

namespace lambert::grading {
namespace {

using importer::Place;

std::string why_no_image(std::string_view bytes) {
  if (bytes.empty()) return "the file is empty";
  if (importer::is_utf16(bytes)) {
    return "the file is UTF-16 text, as PowerShell's > writes it; have the program write the file";
  }
  return "this is no PNG, JPEG, PPM, PGM, PFM or NPY file";
}

/// Floats are clamped to 0…1, which suits a picture's few highlights. Normals, or levels up to 255,
/// would come out nearly all the same, and any two such files would match.
class FloatRange {
 public:
  void add(std::span<const float> numbers) {
    for (const float number : numbers) {
      lit_ += number > 0 ? 1 : 0;
      far_over_ += number > 2 ? 1 : 0;
      negative_ += number < -0.01F ? 1 : 0;
    }
  }

  void require_picture(const File& file) const {
    if (10 * negative_ > lit_) {
      Place{file}.fail("many of its numbers are negative, and a picture's run from 0 to 1");
    }
    if (2 * far_over_ > lit_) {
      Place{file}.fail(
          "most of its numbers are far over 1, and a picture's floats run from 0 to 1; divide them "
          "by 255, or clamp them");
    }
  }

 private:
  std::int64_t lit_ = 0;
  std::int64_t far_over_ = 0;
  std::int64_t negative_ = 0;
};

Picture picture_of_raster(const File& file, const Raster& raster, const Control& control) {
  Picture picture(static_cast<int>(raster.width), static_cast<int>(raster.height));
  const auto scale = static_cast<float>(255 / raster.white);
  // In this order, NaN gives 0.
  const auto level = [scale](float number) {
    return static_cast<std::uint8_t>(std::min(std::max(0.0F, number * scale + 0.5F), 255.0F));
  };
  const std::size_t channels = raster.channels;
  const std::size_t step = channels < 3 ? 0 : 1;
  FloatRange range;
  read_rows(file, raster, control, [&](int y, std::span<const float> numbers) {
    if (raster.holds_floats()) range.add(numbers);
    Rgba* pixel = picture.row(y);
    for (std::size_t i = 0; i < numbers.size(); i += channels) {
      const std::uint8_t alpha = channels % 2 == 0 ? level(numbers[i + channels - 1]) : 255;
      *pixel++ = premultiplied(
          {level(numbers[i]), level(numbers[i + step]), level(numbers[i + 2 * step]), alpha});
    }
  });
  range.require_picture(file);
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
  } else {
    const importer::ImageHeader header = importer::read_image_header(file_);
    width_ = header.width;
    height_ = header.height;
    is_grey_16_ = header.is_grey_16;
  }
}

void ImageFile::check_limit(std::uint64_t max_pixels) const {
  Place{file_, size_text(width_, height_)}.check_limit(pixel_count(), max_pixels, "pixels");
}

Picture ImageFile::picture(const Control& control) const {
  if (!may_hold_color()) Place{file_}.fail("it holds depths, where a picture is wanted");
  if (raster_) return picture_of_raster(file_, *raster_, control);
  Picture picture(width_, height_);
  importer::decode_rgba(file_, std::as_writable_bytes(std::span(picture.pixels)), control);
  premultiply(picture, control);
  return picture;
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
  importer::decode_grey_16(file_, steps.pixels, control);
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
