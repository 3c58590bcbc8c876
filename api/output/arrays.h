#pragma once

#include <cstdint>
#include <span>
#include <string>

// Uncompressed numbers. Each function takes them row by row from the top.

namespace lambert {

/// NumPy's format, of shape H×W, or H×W×C where there are several values to a pixel.
std::string encode_npy(std::span<const float> values, int width, int height);
std::string encode_npy(std::span<const std::int32_t> values, int width, int height);

/// A grey Portable Float Map.
std::string encode_pfm(std::span<const float> values, int width, int height);

}  // namespace lambert
