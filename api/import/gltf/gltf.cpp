// Places each mesh of a glTF wherever its nodes show it.

#include "api/import/formats/readers.h"
#include "api/import/gltf/accessor.h"
#include "api/import/gltf/nodes.h"
#include "api/import/gltf/primitive.h"

namespace lambert::importer {
namespace {

/// A part takes some hundreds of bytes however few its triangles, so they have their own limit.
constexpr std::uint64_t most_parts = 1'000'000;

struct GltfMesh {
  std::vector<Json> primitives;  ///< Those that draw something.
  std::uint64_t drawn = 0;
  std::uint64_t first_face = 0;
  /// Its primitives, once they are read, for all nodes that leave it as it is.
  std::optional<std::vector<ParsedModel::Placement>> at_rest{};
};

class GltfReader {
 public:
  GltfReader(const File& file, Context& context)
      : context_(context),
        document_(file, context),
        tree_(read_gltf_nodes(document_)),
        materials_(document_, model_.materials) {}

  ParsedModel read() {
    count_meshes();
    std::vector<std::size_t> drawing = tree_.shown;
    const std::vector<Json>& nodes = document_.list("nodes");
    std::erase_if(drawing, [&](std::size_t node) {
      return !nodes[node]["mesh"] || mesh_of(nodes[node]).drawn == 0;
    });
    std::uint64_t parts = 0;
    for (const std::size_t node : drawing) parts = check_room(nodes[node], parts);
    for (const std::size_t node : drawing) place(nodes[node], tree_.to_world[node]);
    materials_.decode_textures();
    return std::move(model_);
  }

 private:
  void count_meshes() {
    std::uint64_t faces = 0;
    for (const Json& source : document_.list("meshes")) {
      GltfMesh& mesh = meshes_.emplace_back();
      mesh.first_face = faces;
      for (const Json& primitive : source["primitives"].items()) {
        const std::uint64_t drawn = drawn_count(document_, primitive);
        if (drawn != 0) mesh.primitives.push_back(primitive);
        mesh.drawn += drawn;
      }
      faces += mesh.drawn;
    }
  }

  GltfMesh& mesh_of(const Json& node) { return meshes_[node["mesh"].index(meshes_.size())]; }

  /// Returns the number of parts with this node's.
  std::uint64_t check_room(const Json& node, std::uint64_t parts) {
    const GltfMesh& mesh = mesh_of(node);
    const std::uint64_t instances = std::max<std::uint64_t>(instance_count(document_, node), 1);
    node.place().check_size(mesh.drawn, 0, context_.limits);
    parts += instances * mesh.primitives.size();
    node.place().check_limit(parts, most_parts, "instances of primitives");
    context_.spend_geometry(node.place(), instances * mesh.drawn, 0);
    return parts;
  }

  GltfPose read_pose(const Json& node) {
    GltfPose pose;
    const Json weights =
        node["weights"] ? node["weights"] : document_.item("meshes", node["mesh"])["weights"];
    for (const Json& weight : weights.items()) pose.morph_weights.push_back(weight.number());
    if (!node["skin"]) return pose;

    const Json& skin = document_.item("skins", node["skin"]);
    for (const Json& joint : skin["joints"].items()) {
      pose.joints.push_back(tree_.to_world[joint.index(tree_.to_world.size())]);
    }
    if (!skin["inverseBindMatrices"]) return pose;
    const Accessor unbind(document_, skin["inverseBindMatrices"], 16, pose.joints.size());
    for (std::size_t i = 0; i < pose.joints.size(); ++i) {
      pose.joints[i] *=
          Mat4(unbind.at<4>(i), unbind.at<4>(i, 4), unbind.at<4>(i, 8), unbind.at<4>(i, 12));
    }
    return pose;
  }

  std::vector<ParsedModel::Placement> read_mesh(const Json& node) {
    const GltfMesh& mesh = mesh_of(node);
    const GltfPose pose = read_pose(node);
    std::vector<ParsedModel::Placement> placements;
    std::uint64_t face = mesh.first_face;
    for (const Json& primitive : mesh.primitives) {
      const GltfMaterial& material = materials_.of(primitive);
      if (!material.invisible) {
        placements.push_back({model_.shapes.size(),
                              {.geometry = {},
                               .material = material.index,
                               .first_face = static_cast<std::uint32_t>(face % (1U << 30)),
                               .one_sided = material.one_sided}});
        model_.shapes.push_back(read_primitive(document_, primitive, material, pose));
      }
      face += drawn_count(document_, primitive);
    }
    return placements;
  }

  std::vector<ParsedModel::Placement> primitives_of(const Json& node) {
    if (node["skin"] || node["weights"]) return read_mesh(node);
    auto& at_rest = mesh_of(node).at_rest;
    if (!at_rest) at_rest = read_mesh(node);
    return *at_rest;
  }

  void place(const Json& node, const Mat4& to_world) {
    const std::vector<ParsedModel::Placement> primitives = primitives_of(node);
    for (const Mat4& instance : instance_transforms(document_, node)) {
      // Joints alone say where a skinned mesh is.
      const Mat4 transform = node["skin"] ? instance : to_world * instance;
      if (!is_usable(transform)) node.fail("its transform is not finite, or goes beyond 1e15");
      if (!is_invertible(transform)) {
        context_.warn(node.place(), "it is scaled to nothing, so it is left out");
        continue;
      }
      for (const ParsedModel::Placement& primitive : primitives) {
        model_.placements.emplace_back(primitive).part.transform = transform;
      }
    }
  }

  Context& context_;
  GltfDocument document_;
  GltfNodes tree_;
  ParsedModel model_;
  GltfMaterials materials_;
  std::vector<GltfMesh> meshes_;
};

}  // namespace

ParsedModel read_gltf(const File& file, Context& context) {
  return GltfReader(file, context).read();
}

}  // namespace lambert::importer
