#pragma once

#include <cstring>

namespace lambert {

/// Four floats in one register, for code outside the kernels. Every 64-bit processor has these.
using Quad = float __attribute__((vector_size(16)));
using IntQuad = int __attribute__((vector_size(16)));

inline Quad quad_of(float value) { return Quad{value, value, value, value}; }
inline Quad min(Quad a, Quad b) { return a < b ? a : b; }
inline Quad max(Quad a, Quad b) { return a > b ? a : b; }

inline Quad load_quad(const float* values) {
  Quad quad;
  std::memcpy(&quad, values, sizeof quad);
  return quad;
}

inline void store_quad(Quad quad, float* values) { std::memcpy(values, &quad, sizeof quad); }

}  // namespace lambert
