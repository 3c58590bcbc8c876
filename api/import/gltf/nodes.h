#pragma once

#include <vector>

#include "api/import/gltf/document.h"

namespace lambert::importer {

/// The node tree of the scene that a glTF shows.
struct GltfNodes {
  std::vector<std::size_t> shown;  ///< Parents before their children, in the file's order.
  std::vector<Mat4> to_world;      ///< For every node; the identity for those not shown.
};

GltfNodes read_gltf_nodes(GltfDocument& document);

/// How many times a node draws its mesh.
std::uint64_t instance_count(GltfDocument& document, const Json& node);
/// Where it draws them, in its own space.
std::vector<Mat4> instance_transforms(GltfDocument& document, const Json& node);

}  // namespace lambert::importer
