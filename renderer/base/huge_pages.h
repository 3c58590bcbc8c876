#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace lambert {

/// Faulting in a large buffer 4 KiB at a time takes as long as filling it does.
inline void prefer_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, 2 * huge_page, memory, bytes) == nullptr) return;
  madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
}

/// Reserves room in a vector that may be large.
template <class Vector>
Vector& reserve_large(Vector& values, std::size_t count) {
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(*values.data()));
  return values;
}

/// Sizes a vector that may be large.
template <class Vector>
void resize_large(Vector& values, std::size_t count) {
  reserve_large(values, count).resize(count);
}

}  // namespace lambert
