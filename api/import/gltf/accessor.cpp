#include "api/import/gltf/accessor.h"

namespace lambert::importer {
namespace {

Scalar component_type(const Json& code) {
  switch (code.whole()) {
    case 5120:
      return Scalar::int8;
    case 5121:
      return Scalar::uint8;
    case 5122:
      return Scalar::int16;
    case 5123:
      return Scalar::uint16;
    case 5124:
      return Scalar::int32;
    case 5125:
      return Scalar::uint32;
    case 5126:
      return Scalar::float32;
    default:
      code.fail("it must be from 5120 to 5126");
  }
}

std::size_t component_count(const Json& type) {
  const std::string_view name = type.text();
  if (name == "SCALAR") return 1;
  if (name == "VEC2") return 2;
  if (name == "VEC3") return 3;
  if (name == "VEC4") return 4;
  if (name == "MAT4") return 16;
  type.fail("it must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// Where `owner`'s data starts in its view, once it is sure that `bytes` of it are there.
const char* checked_start(const Json& owner, std::string_view view, std::uint64_t bytes) {
  const std::uint64_t offset = owner["byteOffset"].whole(0);
  if (offset + bytes > view.size()) {
    owner.fail("it ends at byte " + std::to_string(offset + bytes) + " of a buffer view that has " +
               std::to_string(view.size()));
  }
  return view.data() + offset;
}

}  // namespace

Accessor::Accessor(GltfDocument& document, const Json& index, std::size_t components,
                   std::size_t count)
    : json_(document.item("accessors", index)),
      count_(json_["count"].whole()),
      type_(component_type(json_["componentType"])),
      normalized_(json_["normalized"].flag() && is_integer(type_)) {
  const std::size_t given = component_count(json_["type"]);
  if (given < components) {
    index.fail("it needs " + std::to_string(components) + " numbers an element, not " +
               std::to_string(given));
  }
  if (count_ < count) {
    index.fail("it needs " + std::to_string(count) + " elements, not " + std::to_string(count_));
  }
  element_bytes_ = given * size_of(type_);
  if (json_["bufferView"] && count_ != 0) {
    const GltfDocument::View view = document.view(json_["bufferView"]);
    stride_ = view.stride != 0 ? view.stride : element_bytes_;
    dense_ = checked_start(json_, view.bytes, (count_ - 1) * stride_ + element_bytes_);
  }
  if (json_["sparse"]) read_sparse(document);
}

void Accessor::read_sparse(GltfDocument& document) {
  const Json sparse = json_["sparse"];
  const Json indices = sparse["indices"];
  const Json values = sparse["values"];
  sparse_count_ = sparse["count"].whole();
  sparse_index_type_ = component_type(indices["componentType"]);
  sparse_indices_ = checked_start(indices, document.view(indices["bufferView"]).bytes,
                                  sparse_count_ * size_of(sparse_index_type_));
  sparse_values_ = checked_start(values, document.view(values["bufferView"]).bytes,
                                 sparse_count_ * element_bytes_);
  double previous = -1;
  for (std::size_t i = 0; i < sparse_count_; ++i) {
    const double index =
        load(sparse_index_type_, sparse_indices_ + i * size_of(sparse_index_type_));
    const bool in_order = index > previous && index < static_cast<double>(count_);
    if (!in_order) indices.fail("they must increase, and stay under the accessor's count");
    previous = index;
  }
}

const char* Accessor::find_sparse(std::size_t element) const {
  const auto wanted = static_cast<double>(element);
  for (std::size_t low = 0, high = sparse_count_; low < high;) {
    const std::size_t middle = (low + high) / 2;
    const double index =
        load(sparse_index_type_, sparse_indices_ + middle * size_of(sparse_index_type_));
    if (index == wanted) return sparse_values_ + middle * element_bytes_;
    if (index < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

}  // namespace lambert::importer
