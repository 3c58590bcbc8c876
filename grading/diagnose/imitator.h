#pragma once

#include <algorithm>

#include "grading/diagnose/studio.h"

namespace lambert::grading {

/// Makes the image that a program with given slips would make.
template <class Pixel>
struct Imitator {
  const Image<Pixel>& right;
  const Studio* studio;  ///< Without one, only rearrangements can be imitated.

  Image<Pixel> draw(const Hypothesis& slips, Lattice lattice, const Control& control) const {
    const bool flips_rows = includes(slips, MistakeId::flipped_vertically);
    const bool flips_columns = includes(slips, MistakeId::flipped_horizontally);
    const bool swaps = includes(slips, MistakeId::swapped_red_blue);
    const auto mirrored = [&](int first, int count, int size) {
      return size - 1 - first - (count - 1) * lattice.stride;
    };
    if (flips_rows) lattice.top = mirrored(lattice.top, lattice.rows, right.height);
    if (flips_columns) lattice.left = mirrored(lattice.left, lattice.columns, right.width);

    const bool needs_a_render =
        std::ssize(slips) > std::ranges::count(std::array{flips_rows, flips_columns, swaps}, true);
    Image<Pixel> image =
        needs_a_render ? studio->draw<Pixel>(slips, lattice, control) : lattice.pick(right);
    for (int y = 0; flips_rows && y < image.height / 2; ++y) {
      std::swap_ranges(image.row(y), image.row(y) + image.width, image.row(image.height - 1 - y));
    }
    for (int y = 0; flips_columns && y < image.height; ++y) {
      std::reverse(image.row(y), image.row(y) + image.width);
    }
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      if (!swaps) return image;
      for (Rgba& pixel : image.pixels) std::swap(pixel[0], pixel[2]);
    }
    return image;
  }
};

}  // namespace lambert::grading
