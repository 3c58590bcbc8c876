#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "api/error.h"
#include "grading/compare/compare_files.h"
#include "tests/catch.h"

// Image files, written without the product's encoders.

namespace lambert::grading {

using Json = nlohmann::json;

struct PngKind {
  int color_type = 2;  ///< 0 is grey, 2 RGB, 3 a palette, 4 grey with alpha and 6 RGBA.
  int bits = 8;
  bool interlaced = false;
};

/// Each sample takes a byte, or at 16 bits a `uint16_t`. A palette is the 256 greys, backwards.
std::string png_file(int width, int height, const std::vector<int>& samples, PngKind kind = {});
/// Grey.
std::string pgm_file(int width, const std::vector<int>& levels);
std::string npy_file(const std::string& dictionary, const std::string& numbers);
std::string depth_file(int width, const std::vector<float>& depths);

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline ImageFile image_file(std::string bytes) {
  return ImageFile(File::owning("image", std::move(bytes)));
}

Comparison compare_bytes(const std::string& expected, const std::string& actual,
                         const CompareOptions& options = {}, const std::string& mask = "");

/// The message of the InputError that `work` throws, or nothing.
std::string error_of(const std::function<void()>& work);

}  // namespace lambert::grading
