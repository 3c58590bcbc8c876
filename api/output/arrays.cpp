#include "api/output/arrays.h"

#include <bit>
#include <string_view>

#include "renderer/base/huge_pages.h"

namespace lambert {
namespace {

static_assert(std::endian::native == std::endian::little, "both headers say so");

template <class T>
std::string_view raw_bytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
std::string npy_file(std::span<const T> values, const std::string& type, int width, int height) {
  const std::size_t channels = values.size() / width / height;
  std::string shape = std::to_string(height) + ", " + std::to_string(width);
  if (channels > 1) shape += ", " + std::to_string(channels);

  // Version 1.0, and 118 bytes of description, which puts the numbers on a multiple of 64.
  std::string file("\x93NUMPY\x01\x00\x76\x00", 10);
  file += "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }";
  file.resize(127, ' ');
  file += '\n';
  reserve_large(file, file.size() + values.size_bytes()) += raw_bytes(values);
  return file;
}

}  // namespace

std::string encode_npy(std::span<const float> values, int width, int height) {
  return npy_file(values, "<f4", width, height);
}

std::string encode_npy(std::span<const std::int32_t> values, int width, int height) {
  return npy_file(values, "<i4", width, height);
}

std::string encode_pfm(std::span<const float> values, int width, int height) {
  // A negative scale means little-endian, and the rows run from the bottom.
  std::string file = "Pf\n" + std::to_string(width) + ' ' + std::to_string(height) + "\n-1.0\n";
  reserve_large(file, file.size() + values.size_bytes());
  for (std::size_t end = values.size(); end > 0; end -= width) {
    file += raw_bytes(values.subspan(end - width, width));
  }
  return file;
}

}  // namespace lambert
