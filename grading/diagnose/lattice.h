#pragma once

#include "grading/image/image.h"

namespace lambert::grading {

/// Every `stride`th pixel of part of an image. A camera can draw just these, as a small picture.
struct Lattice {
  int left = 0;
  int top = 0;
  int stride = 1;
  int columns = 0;
  int rows = 0;

  template <class Pixel>
  static Lattice whole(const Image<Pixel>& image) {
    return {.columns = image.width, .rows = image.height};
  }
  /// About a hundredth of the pixels, placed to take in many of the flagged ones. There is one.
  static Lattice around(const Flags& flags);

  template <class Pixel>
  Image<Pixel> pick(const Image<Pixel>& image) const {
    Image<Pixel> picked(columns, rows);
    for (int j = 0; j < rows; ++j) {
      const Pixel* const from = &image.at(left, top + j * stride);
      Pixel* const to = picked.row(j);
      for (std::ptrdiff_t i = 0; i < columns; ++i) to[i] = from[i * stride];
    }
    return picked;
  }

  bool operator==(const Lattice&) const = default;
};

}  // namespace lambert::grading
