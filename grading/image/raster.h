#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "api/import/files.h"
#include "renderer/base/control.h"

// PPM, PGM, PFM and NPY files are each a short header and then a plain array of numbers.

namespace lambert::grading {

struct Raster {
  enum class Number { text, uint8, uint16, float32, float64 };

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t channels = 1;
  Number number = Number::uint8;
  double white = 1;  ///< The number that is full strength, in a picture.
  bool big_endian = false;
  bool bottom_up = false;
  bool column_major = false;
  std::size_t start = 0;  ///< Of the numbers, in the file.

  bool holds_floats() const { return number == Number::float32 || number == Number::float64; }
  std::size_t bytes_per_number() const;
  /// Where the numbers are not text.
  std::uint64_t size_in_bytes() const {
    return std::uint64_t{width} * height * channels * bytes_per_number();
  }
};

// Each reads a header, and throws InputError unless a file of this length can hold what it says.

bool is_netpbm(std::string_view bytes);
Raster read_netpbm_header(const File& file);
bool is_npy(std::string_view bytes);
Raster read_npy_header(const File& file);

/// A width or height beyond this is damage, whatever the limits are.
inline constexpr std::uint32_t longest_side = 1U << 24;

/// Takes the numbers of row y, counted from the top, with a pixel's channels side by side.
using RowSink = std::function<void(int y, std::span<const float> numbers)>;

void read_rows(const File& file, const Raster& raster, const Control& control, const RowSink& sink);
void read_text_rows(const File& file, const Raster& raster, const Control& control,
                    const RowSink& sink);

}  // namespace lambert::grading
