#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "renderer/base/huge_pages.h"

namespace lambert {

/// Leaves new elements unset, since a large buffer is filled straight away, and adds slack at the
/// end so that a vector load may start at the last element.
template <class T>
struct BufferAllocator {
  using value_type = T;
  static constexpr std::size_t slack = 64;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  static constexpr std::size_t max_size() { return PTRDIFF_MAX / 2 / sizeof(T); }

  T* allocate(std::size_t count) {
    void* memory = ::operator new(count * sizeof(T) + slack);
    prefer_huge_pages(memory, count * sizeof(T));
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory); }

  template <class U, class... Args>
  void construct(U* place, Args&&... args) {
    if constexpr (sizeof...(Args) == 0) {
      ::new (place) U;
    } else {
      ::new (place) U(std::forward<Args>(args)...);
    }
  }

  bool operator==(const BufferAllocator&) const = default;
};

template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

template <class T, class Allocator>
std::size_t bytes_held(const std::vector<T, Allocator>& values) {
  return values.capacity() * sizeof(T);
}

}  // namespace lambert
