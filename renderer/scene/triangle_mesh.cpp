#include "renderer/scene/triangle_mesh.h"

#include "renderer/base/parallel.h"
#include "renderer/scene/normals.h"
#include "renderer/scene/polygon.h"

namespace lambert {
namespace {

/// The inverse transpose up to a positive factor, which exists for a flattening transform too.
Mat3 normal_matrix(const Mat3& m) {
  const Mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

class Triangulation {
 public:
  Triangulation(const Mesh& mesh, const Mat4& transform, const Control& control)
      : mesh_(mesh),
        transform_(transform),
        for_normals_(normal_matrix(transform)),
        control_(control) {}

  TriangleMesh run() && {
    result_.positions.resize(mesh_.vertices.size());
    parallel_each(mesh_.vertices.size(), control_, [&](std::size_t i) {
      result_.positions[i] = transform_point(transform_, mesh_.vertices[i]);
    });
    add_faces_and_normals();
    result_.triangles = by_triangle(mesh_.corners);
    result_.uvs = by_triangle(mesh_.uvs);
    result_.colors = by_triangle(mesh_.colors);
    if (!mesh_.face_materials.empty()) {
      result_.materials.resize(result_.triangles.size());
      parallel_each(result_.materials.size(), control_, [&](std::size_t i) {
        result_.materials[i] = mesh_.face_materials[cuts_.empty() ? i : result_.polygon_of[i]];
      });
    }
    return std::move(result_);
  }

 private:
  void add_faces_and_normals() {
    const Buffer<glm::vec3> of_faces = face_normals(mesh_, control_);
    if (mesh_.triangle_count() > mesh_.face_count()) {
      cuts_.resize(mesh_.triangle_count());
      result_.polygon_of.resize(cuts_.size());
      result_.outline.resize(cuts_.size());
      result_.polygons.resize(mesh_.face_count());
      parallel_each(of_faces.size(), control_,
                    [&](std::size_t face) { add_polygon(face, of_faces[face]); });
    }
    CornerNormals normals = corner_normals(mesh_, of_faces, control_);
    parallel_each(normals.values.size(), control_,
                  [&](std::size_t i) { normals.values[i] = moved_normal(normals.values[i]); });
    result_.normals = {std::move(normals.values), by_triangle(normals.indices)};
  }

  void add_polygon(std::uint32_t index, const glm::vec3& normal) {
    const std::span face = mesh_.face(index);
    const auto size = static_cast<std::uint32_t>(face.size());
    const auto first_corner = static_cast<std::uint32_t>(mesh_.first_corner(index));
    const std::uint32_t first_triangle = first_corner - 2 * index;
    cut_into_triangles(mesh_.vertices, face, {&cuts_[first_triangle], size - 2}, control_);
    for (std::uint32_t triangle = first_triangle; triangle < first_triangle + size - 2;
         ++triangle) {
      glm::uvec3& cut = cuts_[triangle];
      std::uint8_t outline = 0;
      for (int k = 0; k < 3; ++k) {
        if (cut[(k + 1) % 3] == (cut[k] + 1) % size) outline |= 1 << k;
      }
      result_.outline[triangle] = outline;
      result_.polygon_of[triangle] = index;
      cut += first_corner;
    }

    Vec3 center(0);
    Vec3 color(0);
    const Attribute<Color>& colors = mesh_.colors;
    for (std::uint32_t k = 0; k < size; ++k) {
      center += mesh_.vertices[face[k]];
      if (colors.values.empty()) continue;
      color += colors.values[colors.indices.empty() ? face[k] : colors.indices[first_corner + k]];
    }
    const auto count = static_cast<double>(size);
    result_.polygons[index] = {moved_normal(normal), transform_point(transform_, center / count),
                               color / count, first_triangle, size - 2};
  }

  glm::vec3 moved_normal(const glm::vec3& normal) const {
    return unit_or_zero(for_normals_ * Vec3(normal));
  }

  /// Regroups indices that run corner by corner.
  Buffer<glm::uvec3> by_triangle(const std::vector<std::uint32_t>& indices) const {
    Buffer<glm::uvec3> triangles(indices.empty() ? 0 : mesh_.triangle_count());
    parallel_each(triangles.size(), control_, [&](std::size_t i) {
      const glm::uvec3 cut = cuts_.empty() ? glm::uvec3(3 * i, 3 * i + 1, 3 * i + 2) : cuts_[i];
      triangles[i] = {indices[cut.x], indices[cut.y], indices[cut.z]};
    });
    return triangles;
  }

  template <class T>
  CornerValues<T> by_triangle(const Attribute<T>& attribute) const {
    return {{attribute.values.begin(), attribute.values.end()}, by_triangle(attribute.indices)};
  }

  const Mesh& mesh_;
  Mat4 transform_;
  Mat3 for_normals_;
  const Control& control_;
  Buffer<glm::uvec3> cuts_;  ///< Each triangle's places in `corners`; empty if no face was cut.
  TriangleMesh result_;
};

template <class T>
std::size_t bytes_held(const CornerValues<T>& attribute) {
  return bytes_held(attribute.values) + bytes_held(attribute.triangles);
}

}  // namespace

std::size_t TriangleMesh::memory_bytes() const {
  return bytes_held(positions) + bytes_held(triangles) + bytes_held(normals) + bytes_held(uvs) +
         bytes_held(colors) + bytes_held(materials) + bytes_held(polygons) +
         bytes_held(polygon_of) + bytes_held(outline);
}

TriangleMesh triangulate(const Mesh& mesh, const Mat4& transform, const Control& control) {
  return Triangulation(mesh, transform, control).run();
}

}  // namespace lambert
