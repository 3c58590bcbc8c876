#pragma once

#include <cstddef>

namespace lambert {

/// Asks for the cache line at `address`, which need not be valid.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  // Without some side effect, g++ drops the calls to a function that only prefetches.
  asm volatile("");
}

inline constexpr std::size_t cache_line = 64;

inline void prefetch(const void* first, std::size_t bytes) {
#pragma GCC unroll 8
  for (std::size_t offset = 0; offset < bytes; offset += cache_line) {
    prefetch(static_cast<const char*>(first) + offset);
  }
}

template <class T>
void prefetch_whole(const T& object) {
  prefetch(&object, sizeof object + (alignof(T) < cache_line ? cache_line - 1 : 0));
}

}  // namespace lambert
