#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "renderer/base/geometry.h"

namespace lambert {

/// A value at each corner of a mesh's faces. Without `indices` there is one value for each vertex;
/// with them, corner i has `values[indices[i]]`. Without `values` the mesh lacks the attribute.
template <class T>
struct Attribute {
  std::vector<T> values{};
  std::vector<std::uint32_t> indices{};
};

/// Polygons as a user gives them. Every number is finite and every index is in range.
struct Mesh {
  std::vector<Vec3> vertices{};
  /// The faces' vertex indices, one face after another.
  std::vector<std::uint32_t> corners{};
  /// Where each face ends in `corners`. Empty when all faces are triangles.
  std::vector<std::uint32_t> face_ends{};
  /// Of any length. A zero normal is replaced by the mean of the faces' normals.
  Attribute<glm::vec3> normals{};
  Attribute<glm::vec2> uvs{};
  Attribute<Color> colors{};
  /// In a model only: each face's material, counted from its part's. Empty when they are all 0.
  std::vector<std::uint32_t> face_materials{};
  double crease_angle = 180;

  std::size_t face_count() const {
    return face_ends.empty() ? corners.size() / 3 : face_ends.size();
  }
  std::size_t triangle_count() const { return corners.size() - 2 * face_count(); }
  std::size_t first_corner(std::size_t face) const {
    if (face_ends.empty()) return 3 * face;
    return face == 0 ? 0 : face_ends[face - 1];
  }
  std::span<const std::uint32_t> face(std::size_t index) const {
    return {corners.data() + first_corner(index), corners.data() + first_corner(index + 1)};
  }
};

/// Lines, or points where `segments` is empty. They are unlit, and their size is in pixels.
struct Strokes {
  std::vector<Vec3> vertices{};
  std::vector<glm::uvec2> segments{};
  std::vector<Color> colors{};  ///< One for each vertex, or none.
  float size = 1;

  std::size_t count() const { return segments.empty() ? vertices.size() : segments.size(); }
};

}  // namespace lambert
