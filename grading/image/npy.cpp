// NumPy's format: a magic string, a version, and a Python dictionary that describes the array.

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "api/import/base/problems.h"
#include "grading/image/raster.h"

namespace lambert::grading {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

std::string_view dictionary_of(const File& file) {
  const std::string_view bytes = file.bytes;
  const std::size_t length_at = npy_magic.size() + 2;
  if (bytes.size() < length_at + 4) importer::Place{file}.fail("the NPY header is cut short");
  const std::size_t start = length_at + (bytes[npy_magic.size()] == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = start; i > length_at; --i) {
    length = length << 8 | static_cast<unsigned char>(bytes[i - 1]);
  }
  if (length > bytes.size() - start) importer::Place{file}.fail("the NPY header is cut short");
  return bytes.substr(start, length);
}

/// From the start of a key's value, past any quote or bracket, up to one of the `ends`.
std::string_view entry(const File& file, std::string_view dictionary, std::string_view key,
                       std::string_view ends) {
  const std::size_t start =
      dictionary.find_first_not_of(": '\"(", dictionary.find(':', dictionary.find(key)));
  if (start == std::string_view::npos) {
    importer::Place{file}.fail("the NPY header has no " + in_quotes(key));
  }
  return dictionary.substr(start, dictionary.find_first_of(ends, start) - start);
}

void read_number_type(const File& file, std::string_view type, Raster& raster) {
  struct Known {
    std::string_view code;
    Raster::Number number;
    double white;
  };
  constexpr std::array<Known, 4> known{{{"f4", Raster::Number::float32, 1},
                                        {"f8", Raster::Number::float64, 1},
                                        {"u1", Raster::Number::uint8, 255},
                                        {"b1", Raster::Number::uint8, 1}}};
  for (const Known& each : known) {
    if (type.size() != 3 || !type.ends_with(each.code)) continue;
    raster.number = each.number;
    raster.white = each.white;
    raster.big_endian = type.front() == '>';
    return;
  }
  importer::Place{file}.fail("the array's type is " + in_quotes(type) +
                             "; save it as float32, float64, uint8 or bool");
}

void read_shape(const File& file, std::string_view shape, Raster& raster) {
  std::vector<std::uint32_t> sides;
  for (std::size_t at = 0; sides.size() < 4 && at < shape.size();) {
    const char* const end = shape.data() + shape.size();
    const char* const after = std::from_chars(shape.data() + at, end, sides.emplace_back()).ptr;
    at = shape.find_first_not_of(", L", after - shape.data());
  }
  if (sides.size() == 2) sides.push_back(1);
  const auto is_usable = [](std::uint32_t side) { return side >= 1 && side <= longest_side; };
  if (sides.size() != 3 || !std::ranges::all_of(sides, is_usable) || sides[2] > 4) {
    importer::Place{file}.fail("the array's shape is " + in_quotes(shape) +
                               "; depths are height × width, and a picture height × width × 3");
  }
  raster.height = sides[0];
  raster.width = sides[1];
  raster.channels = sides[2];
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(npy_magic); }

Raster read_npy_header(const File& file) {
  const std::string_view dictionary = dictionary_of(file);
  Raster raster;
  raster.start = dictionary.data() + dictionary.size() - file.bytes.data();
  raster.column_major = entry(file, dictionary, "fortran_order", ", }") == "True";
  read_number_type(file, entry(file, dictionary, "descr", "'\""), raster);
  read_shape(file, entry(file, dictionary, "shape", ")"), raster);
  const std::size_t size = file.bytes.size() - raster.start;
  if (size != raster.size_in_bytes()) {
    importer::Place{file}.fail("the header calls for " + std::to_string(raster.size_in_bytes()) +
                               " bytes of numbers, and there are " + std::to_string(size));
  }
  return raster;
}

}  // namespace lambert::grading
