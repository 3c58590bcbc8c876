#include "api/import/gltf/nodes.h"

#include "api/import/gltf/accessor.h"

namespace lambert::importer {
namespace {

/// `turn` is a quaternion (x, y, z, w) of any length.
Mat4 compose_trs(const Vec3& shift, const glm::dvec4& turn, const Vec3& scale) {
  const Vec3 axis(turn);
  const double norm = glm::dot(turn, turn);
  Mat4 matrix = translation(shift);
  for (int column = 0; column < 3; ++column) {
    Vec3 v(matrix[column]);
    if (norm > 0) v += glm::cross(axis, glm::cross(axis, v) + turn.w * v) * (2 / norm);
    matrix[column] = glm::dvec4(v * scale[column], 0);
  }
  return matrix;
}

Mat4 node_transform(const Json& node) {
  if (node["matrix"]) {
    const std::array<double, 16> numbers = node["matrix"].numbers<16>({});
    Mat4 matrix(1);
    for (int i = 0; i < 16; ++i) {
      if (i % 4 != 3) matrix[i / 4][i % 4] = numbers[i];
    }
    return matrix;
  }
  const auto t = node["translation"].numbers<3>({0, 0, 0});
  const auto r = node["rotation"].numbers<4>({0, 0, 0, 1});
  const auto s = node["scale"].numbers<3>({1, 1, 1});
  return compose_trs({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]});
}

std::vector<std::size_t> node_indices(const Json& list, std::size_t node_count) {
  std::vector<std::size_t> indices;
  for (const Json& item : list.items()) indices.push_back(item.index(node_count));
  return indices;
}

std::vector<std::size_t> root_nodes(GltfDocument& document) {
  const std::vector<Json>& nodes = document.list("nodes");
  const std::vector<Json>& scenes = document.list("scenes");
  if (!scenes.empty()) {
    const Json chosen = document.root()["scene"];
    return node_indices((chosen ? document.item("scenes", chosen) : scenes[0])["nodes"],
                        nodes.size());
  }
  std::vector<bool> is_child(nodes.size());
  for (const Json& node : nodes) {
    for (const std::size_t child : node_indices(node["children"], nodes.size())) {
      is_child[child] = true;
    }
  }
  std::vector<std::size_t> roots;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!is_child[node]) roots.push_back(node);
  }
  return roots;
}

Json instance_attributes(const Json& node) {
  return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

}  // namespace

GltfNodes read_gltf_nodes(GltfDocument& document) {
  const std::vector<Json>& nodes = document.list("nodes");
  GltfNodes tree{{}, std::vector<Mat4>(nodes.size(), Mat4(1))};
  std::vector<bool> reached(nodes.size());
  // A stack of our own, since a tree may be as deep as it has nodes.
  std::vector<std::size_t> waiting;
  const auto add = [&](std::vector<std::size_t> children, const Mat4& parent) {
    std::ranges::reverse(children);
    for (const std::size_t child : children) {
      const Json& node = nodes[child];
      if (reached[child]) node.fail("it has two parents, or is its own ancestor");
      reached[child] = true;
      tree.to_world[child] = parent * node_transform(node);
      if (!is_usable(tree.to_world[child])) node.fail("its transform goes beyond 1e15");
      waiting.push_back(child);
    }
  };
  add(root_nodes(document), Mat4(1));
  while (!waiting.empty()) {
    document.context().control.check();
    const std::size_t node = waiting.back();
    waiting.pop_back();
    tree.shown.push_back(node);
    add(node_indices(nodes[node]["children"], nodes.size()), tree.to_world[node]);
  }
  return tree;
}

std::uint64_t instance_count(GltfDocument& document, const Json& node) {
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (const Json index = instance_attributes(node)[name]) {
      return document.item("accessors", index)["count"].whole();
    }
  }
  return 1;
}

std::vector<Mat4> instance_transforms(GltfDocument& document, const Json& node) {
  const std::size_t count = instance_count(document, node);
  const auto attribute = [&](const char* name, std::size_t components) {
    const Json index = instance_attributes(node)[name];
    return index ? std::optional(Accessor(document, index, components, count)) : std::nullopt;
  };
  const std::optional<Accessor> shifts = attribute("TRANSLATION", 3);
  const std::optional<Accessor> turns = attribute("ROTATION", 4);
  const std::optional<Accessor> scales = attribute("SCALE", 3);
  std::vector<Mat4> transforms;
  transforms.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    transforms.push_back(compose_trs(shifts ? shifts->at<3>(i) : Vec3(0),
                                     turns ? turns->at<4>(i) : glm::dvec4(0, 0, 0, 1),
                                     scales ? scales->at<3>(i) : Vec3(1)));
  }
  return transforms;
}

}  // namespace lambert::importer
