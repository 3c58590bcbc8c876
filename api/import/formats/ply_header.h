#pragma once

#include <bit>
#include <optional>
#include <string_view>
#include <vector>

#include "api/import/base/scalar.h"
#include "api/import/base/text_reader.h"

namespace lambert::importer {

/// What a property means to us. The vertex's numbers come first, to index a row of them.
enum class PlyRole {
  x,
  y,
  z,
  nx,
  ny,
  nz,
  u,
  v,
  red,
  green,
  blue,
  from,
  to,
  texture,
  other,
  indices,
  uvs
};

struct PlyProperty {
  PlyRole role = PlyRole::other;
  Scalar type = Scalar::float32;
  std::optional<Scalar> count_type{};  ///< For a list.
};

struct PlyElement {
  std::string_view name;
  std::size_t count = 0;
  std::vector<PlyProperty> properties{};

  const PlyProperty* find(PlyRole role) const;
  bool has(PlyRole role) const { return find(role) != nullptr; }
};

struct PlyHeader {
  std::optional<std::endian> byte_order;  ///< None for text.
  std::vector<PlyElement> elements;
  std::vector<std::string_view> textures;  ///< From MeshLab's "comment TextureFile".

  const PlyElement* find(std::string_view name) const;
};

/// Leaves `text` on the line "end_header".
PlyHeader read_ply_header(TextReader& text);

}  // namespace lambert::importer
