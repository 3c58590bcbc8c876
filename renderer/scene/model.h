#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "renderer/scene/material.h"
#include "renderer/scene/triangle_mesh.h"

namespace lambert {

struct TriangleTree;

/// A mesh kept in a space of its own, so that any number of instances and jobs can use it at once.
class SharedMesh {
 public:
  SharedMesh(const Mesh& mesh, const Control& control);

  /// Centred and scaled to about unit size, where floats are at their best.
  const TriangleMesh& triangles() const { return triangles_; }
  /// Takes `triangles()` back to the coordinates that the mesh was given in.
  const Mat4& to_source() const { return to_source_; }
  /// Of `triangles()`.
  const Bounds& bounds() const { return bounds_; }
  /// The distance of the farthest vertex from the centre of `bounds()`.
  double radius() const { return radius_; }

  /// Built by the first ray-traced job that needs it, and kept.
  std::shared_ptr<const TriangleTree> tree(const Control& control) const;
  bool has_tree() const { return tree_.load() != nullptr; }

  /// Grows once, when the tree is built.
  std::size_t memory_bytes() const;

 private:
  TriangleMesh triangles_;
  Mat4 to_source_{1};
  Bounds bounds_;
  double radius_ = 0;
  mutable std::atomic<std::shared_ptr<const TriangleTree>> tree_;
};

/// The contents of a model file, ready to draw.
struct Model {
  struct Part {
    std::variant<std::shared_ptr<const SharedMesh>, std::shared_ptr<const Strokes>> geometry;
    Mat4 transform{1};
    std::uint32_t material = 0;    ///< In `materials`.
    std::uint32_t first_face = 0;  ///< The place of the part's first face in the file.
    bool one_sided = false;        ///< The camera skips its back faces.
  };

  std::vector<Material> materials;
  std::vector<Part> parts;

  /// With each instance counted.
  std::size_t triangle_count() const;
  /// With each shared mesh and texture counted once.
  std::size_t memory_bytes() const;
};

}  // namespace lambert
