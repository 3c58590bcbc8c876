#pragma once

#include <glm/vec4.hpp>

#include "api/import/base/scalar.h"
#include "api/import/gltf/document.h"

namespace lambert::importer {

/// A typed list in a glTF buffer, read in place. Its bounds are checked when it is made.
class Accessor {
 public:
  /// Its elements must have at least `components` numbers, and there must be `count` of them.
  Accessor(GltfDocument& document, const Json& index, std::size_t components,
           std::size_t count = 0);

  std::size_t size() const { return count_; }
  Scalar type() const { return type_; }
  const Json& json() const { return json_; }

  /// The first `n` numbers of an element, from its number `first` on.
  template <int n>
  glm::vec<n, double> at(std::size_t element, std::size_t first = 0) const {
    glm::vec<n, double> numbers(0);
    const char* bytes = find(element);
    if (bytes == nullptr) return numbers;
    for (int k = 0; k < n; ++k) numbers[k] = load(type_, bytes + (first + k) * size_of(type_));
    return normalized_ ? glm::max(numbers / full_scale(type_), -1.0) : numbers;
  }

  /// For attributes that are always fractions, whether or not the file says so.
  void normalize() { normalized_ = is_integer(type_); }

 private:
  /// Null where the element is all zeros.
  const char* find(std::size_t element) const {
    if (sparse_count_ != 0) {
      if (const char* replaced = find_sparse(element)) return replaced;
    }
    return dense_ == nullptr ? nullptr : dense_ + element * stride_;
  }
  const char* find_sparse(std::size_t element) const;
  void read_sparse(GltfDocument& document);

  const Json& json_;
  std::size_t count_;
  Scalar type_;
  bool normalized_;
  std::size_t element_bytes_ = 0;
  std::size_t stride_ = 0;
  const char* dense_ = nullptr;

  std::size_t sparse_count_ = 0;
  Scalar sparse_index_type_ = Scalar::uint32;
  const char* sparse_indices_ = nullptr;
  const char* sparse_values_ = nullptr;
};

}  // namespace lambert::importer
