#pragma once

#include <vector>

#include "api/import/base/parsed_model.h"
#include "api/import/gltf/materials.h"

namespace lambert::importer {

/// What a node does to its mesh's vertices.
struct GltfPose {
  std::vector<double> morph_weights{};
  std::vector<Mat4> joints{};  ///< From the mesh's space to the world's. None without a skin.
};

/// How many triangles, lines or points a primitive draws, found without reading them.
std::uint64_t drawn_count(GltfDocument& document, const Json& primitive);

/// For a primitive that draws something.
ParsedModel::Shape read_primitive(GltfDocument& document, const Json& primitive,
                                  const GltfMaterial& material, const GltfPose& pose);

}  // namespace lambert::importer
