#pragma once

#include <span>

#include "renderer/base/prefetch.h"
#include "renderer/scene/triangle_mesh.h"
#include "renderer/trace/tree.h"

namespace lambert {

struct TriangleSource {
  const TriangleMesh* mesh;
  std::int32_t first_primitive;
  bool flipped;  ///< Fronts are clockwise.
};

/// A leaf's triangles, with each of their numbers side by side so that a vector can load them all.
/// Corners are in an order that does not depend on the winding, so two faces on the same corners
/// are at exactly the same distance.
class TriangleLeaf {
 public:
  static constexpr std::size_t capacity = 4;
  static constexpr std::size_t words = 10;  ///< For each triangle.

  TriangleLeaf(const float* numbers, int count) : numbers_(numbers), count_(count) {}

  static int coordinate_row(int corner, int axis) { return 3 * corner + axis; }
  static constexpr int label_row = 9;

  int count() const { return static_cast<int>(count_); }
  void prefetch() const {
    for (const int row : {0, 4, label_row}) lambert::prefetch(numbers_ + row * count_);
  }
  const float& coordinate(int corner, int axis, int triangle) const {
    return numbers_[coordinate_row(corner, axis) * count_ + triangle];
  }
  /// Twice the primitive, plus 1 if its front is clockwise in this order of corners.
  std::int32_t label(int triangle) const {
    return untagged(numbers_[label_row * count_ + triangle]);
  }

 private:
  const float* numbers_;
  std::ptrdiff_t count_;
};

struct TriangleTree {
  Tree tree;
  Buffer<float> leaves;

  TriangleLeaf leaf(Child child) const {
    return {&leaves[child.index() * TriangleLeaf::words], child.count()};
  }
  std::size_t memory_bytes() const { return bytes_held(tree.nodes) + bytes_held(leaves); }
};

/// The sources are in the order of their primitives.
TriangleTree build_triangle_tree(std::span<const TriangleSource> sources, const Control& control);

}  // namespace lambert
