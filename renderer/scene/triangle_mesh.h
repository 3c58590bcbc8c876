#pragma once

#include <cstdint>

#include "renderer/base/buffer.h"
#include "renderer/base/control.h"
#include "renderer/scene/mesh.h"

namespace lambert {

/// A value at each corner of a TriangleMesh. Without `triangles` it shares the positions' indices.
template <class T>
struct CornerValues {
  Buffer<T> values;
  Buffer<glm::uvec3> triangles;
};

/// What flat shading needs to know of a whole polygon.
struct Polygon {
  glm::vec3 normal;
  glm::vec3 center;
  Color color;
  std::uint32_t first_triangle;
  std::uint32_t triangle_count;
};

/// A mesh as the renderers read it: single-precision triangles in face order, with unit normals.
struct TriangleMesh {
  Buffer<glm::vec3> positions;
  Buffer<glm::uvec3> triangles;
  CornerValues<glm::vec3> normals;
  CornerValues<glm::vec2> uvs;
  CornerValues<Color> colors;
  Buffer<std::uint32_t> materials;  ///< For each triangle, or empty.

  // These three are empty when every face is a triangle.
  Buffer<Polygon> polygons;
  Buffer<std::uint32_t> polygon_of;  ///< For each triangle.
  Buffer<std::uint8_t> outline;      ///< Bit k: the edge from corner k is one of the polygon's.

  /// The indices of `attribute`'s values for each triangle.
  template <class T>
  const Buffer<glm::uvec3>& triangles_of(const CornerValues<T>& attribute) const {
    return attribute.triangles.empty() ? triangles : attribute.triangles;
  }
  std::size_t face_count() const { return polygons.empty() ? triangles.size() : polygons.size(); }
  std::size_t memory_bytes() const;
};

/// Cuts the faces into triangles, finds the missing normals, and moves it all by `transform` while
/// the positions are still double.
TriangleMesh triangulate(const Mesh& mesh, const Mat4& transform, const Control& control);

}  // namespace lambert
