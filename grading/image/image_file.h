#pragma once

#include <optional>
#include <string>

#include "api/import/files.h"
#include "grading/image/image.h"
#include "grading/image/raster.h"

namespace lambert::grading {

/// A PNG, JPEG, PPM, PGM, PFM or NPY file whose header has been read, so that its size is known
/// before any memory is taken for it. Every member that reads throws InputError.
class ImageFile {
 public:
  explicit ImageFile(File file);

  const File& file() const { return file_; }
  int width() const { return width_; }
  int height() const { return height_; }
  std::uint64_t pixel_count() const { return std::uint64_t{1} * width_ * height_; }
  void check_limit(std::uint64_t max_pixels) const;

  // A 16-bit grey PNG may hold either.
  bool may_hold_color() const { return !is_float_plane(); }
  bool may_hold_depth() const { return is_float_plane() || is_grey_16_; }
  /// Whether its depths are whole steps, of which `depth_scale` make a scene unit.
  bool has_depth_steps() const { return is_grey_16_; }

  Picture picture(const Control& control) const;
  DepthMap depths(double depth_scale, const Control& control) const;
  /// 0 where the picture is black.
  Flags mask(const Control& control) const;

  template <class Pixel>
  Image<Pixel> read([[maybe_unused]] double depth_scale, const Control& control) const {
    if constexpr (std::is_same_v<Pixel, float>) {
      return depths(depth_scale, control);
    } else {
      return picture(control);
    }
  }

 private:
  bool is_float_plane() const {
    return raster_ && raster_->holds_floats() && raster_->channels == 1;
  }

  File file_;
  std::optional<Raster> raster_;
  int width_ = 0;
  int height_ = 0;
  bool is_grey_16_ = false;
};

/// Such as "640×480".
std::string size_text(int width, int height);

}  // namespace lambert::grading
