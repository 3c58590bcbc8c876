#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// The numbers that binary files hold.

namespace lambert::importer {

enum class Scalar { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

inline std::size_t size_of(Scalar type) {
  constexpr std::array<std::size_t, 8> sizes{1, 1, 2, 2, 4, 4, 4, 8};
  return sizes[static_cast<std::size_t>(type)];
}

/// The value that stands for 1 in a colour or a normalised attribute.
inline double full_scale(Scalar type) {
  constexpr std::array<double, 8> scales{127, 255, 32767, 65535, 2147483647, 4294967295, 1, 1};
  return scales[static_cast<std::size_t>(type)];
}

inline bool is_integer(Scalar type) { return type < Scalar::float32; }

template <class T>
T load(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(T)> copy;
  std::memcpy(copy.data(), bytes, sizeof(T));
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

/// A double holds each of the types exactly.
inline double load(Scalar type, const char* bytes, std::endian order = std::endian::little) {
  switch (type) {
    case Scalar::int8:
      return load<std::int8_t>(bytes);
    case Scalar::uint8:
      return load<std::uint8_t>(bytes);
    case Scalar::int16:
      return load<std::int16_t>(bytes, order);
    case Scalar::uint16:
      return load<std::uint16_t>(bytes, order);
    case Scalar::int32:
      return load<std::int32_t>(bytes, order);
    case Scalar::uint32:
      return load<std::uint32_t>(bytes, order);
    case Scalar::float32:
      return load<float>(bytes, order);
    case Scalar::float64:
      break;
  }
  return load<double>(bytes, order);
}

}  // namespace lambert::importer
