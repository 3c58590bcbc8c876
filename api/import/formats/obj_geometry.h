#pragma once

#include <string_view>
#include <vector>

#include "api/import/base/parsed_model.h"

namespace lambert::importer {

/// What the statements of an OBJ file say, before its material libraries are read.
struct ObjGeometry {
  /// A `usemtl`, and how much geometry came before it.
  struct MaterialUse {
    std::string_view name;
    std::uint32_t faces = 0;
    std::uint32_t segments = 0;
    std::uint32_t points = 0;
  };

  /// Its `uvs` and `normals` have indices, and a last value of zero for corners that name none.
  Mesh mesh;
  std::vector<glm::uvec2> segments;
  std::vector<std::uint32_t> points;
  std::vector<MaterialUse> uses;
  std::vector<std::string_view> libraries;
};

/// The names in the result point into `file`.
ObjGeometry read_obj_geometry(const File& file, Context& context);

}  // namespace lambert::importer
