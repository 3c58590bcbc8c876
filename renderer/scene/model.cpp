#include "renderer/scene/model.h"

#include <cmath>
#include <set>

#include "renderer/trace/triangle_tree.h"

namespace lambert {

SharedMesh::SharedMesh(const Mesh& mesh, const Control& control) {
  Bounds source;
  for (const std::uint32_t vertex : mesh.corners) source.add(mesh.vertices[vertex]);
  if (source.empty()) return;

  // A power of two, and a centre that is a short binary fraction of it, leave round numbers exact.
  const double size = power_of_two_above(largest(source.size()));
  const Vec3 center = glm::round(source.center() / size * 4.0) * size / 4.0;
  to_source_ = translation(center) * scaling(Vec3(size));
  triangles_ = triangulate(mesh, scaling(Vec3(1 / size)) * translation(-center), control);

  bounds_ = {glm::vec3((source.min - center) / size), glm::vec3((source.max - center) / size)};
  const glm::vec3 middle = bounds_.center();
  float farthest = 0;
  for (const glm::vec3& position : triangles_.positions) {
    farthest = std::max(farthest, glm::dot(position - middle, position - middle));
  }
  radius_ = std::min<double>(std::sqrt(farthest), glm::length(bounds_.size()) / 2);
}

// Jobs that arrive together each build a tree, so that none waits on another's cancellation.
std::shared_ptr<const TriangleTree> SharedMesh::tree(const Control& control) const {
  std::shared_ptr<const TriangleTree> tree = tree_.load();
  if (!tree) {
    const TriangleSource source{&triangles_, 0, false};
    tree = std::make_shared<const TriangleTree>(build_triangle_tree({&source, 1}, control));
    tree_.store(tree);
  }
  return tree;
}

std::size_t SharedMesh::memory_bytes() const {
  const std::shared_ptr<const TriangleTree> tree = tree_.load();
  return sizeof(SharedMesh) + triangles_.memory_bytes() + (tree ? tree->memory_bytes() : 0);
}

std::size_t Model::triangle_count() const {
  std::size_t count = 0;
  for (const Part& part : parts) {
    if (const auto* mesh = std::get_if<0>(&part.geometry)) {
      count += (*mesh)->triangles().triangles.size();
    } else {
      count += std::get<1>(part.geometry)->count();
    }
  }
  return count;
}

std::size_t Model::memory_bytes() const {
  std::size_t bytes = bytes_held(materials) + bytes_held(parts);
  std::set<const void*> counted;
  const auto count_once = [&](const void* shared, std::size_t size) {
    if (counted.insert(shared).second) bytes += size;
  };
  for (const Part& part : parts) {
    if (const auto* mesh = std::get_if<0>(&part.geometry)) {
      count_once(mesh->get(), (*mesh)->memory_bytes());
    } else {
      const Strokes& strokes = *std::get<1>(part.geometry);
      count_once(&strokes, bytes_held(strokes.vertices) + bytes_held(strokes.segments) +
                               bytes_held(strokes.colors));
    }
  }
  for (const Material& material : materials) {
    if (const auto* texture = std::get_if<ImageTexture>(&material.texture)) {
      count_once(texture->image.get(), bytes_held(texture->image->rgba));
    }
  }
  return bytes;
}

}  // namespace lambert
