#include "renderer/scene/normals.h"

#include <algorithm>
#include <numeric>

#include "renderer/base/parallel.h"
#include "renderer/base/portable_math.h"
#include "renderer/scene/polygon.h"

namespace lambert {
namespace {

/// What is left when opposite faces cancel is rounding error, not a direction.
glm::vec3 without_noise(const glm::vec3& sum) {
  return glm::dot(sum, sum) < 1e-10F ? glm::vec3(0) : sum;
}

template <class Visit>
void for_each_corner(const Mesh& mesh, const Control& control, Visit visit) {
  std::uint32_t corner = 0;
  const std::size_t face_count = mesh.face_count();
  for (std::uint32_t face = 0; face < face_count; ++face) {
    if (face % 65536 == 65535) control.check();
    for (const std::uint32_t vertex : mesh.face(face)) visit(face, corner++, vertex);
  }
}

Buffer<glm::vec3> vertex_sums(const Mesh& mesh, std::span<const glm::vec3> face_normals,
                              const Control& control) {
  Buffer<glm::vec3> sums(mesh.vertices.size(), glm::vec3(0));
  for_each_corner(mesh, control, [&](std::uint32_t face, std::uint32_t, std::uint32_t vertex) {
    sums[vertex] += face_normals[face];
  });
  std::ranges::transform(sums, sums.begin(), without_noise);
  return sums;
}

/// Whether each vertex might have a crease. It cannot when all its faces are within half the
/// crease angle of their mean, which spares most of a smooth mesh the work.
std::vector<std::uint8_t> possibly_creased(const Mesh& mesh,
                                           std::span<const glm::vec3> face_normals,
                                           std::span<const glm::vec3> sums,
                                           const Control& control) {
  const auto half = static_cast<float>(cos_degrees(mesh.crease_angle / 2));
  std::vector<std::uint8_t> creased(sums.size());
  for_each_corner(mesh, control, [&](std::uint32_t face, std::uint32_t, std::uint32_t vertex) {
    const float along = glm::dot(face_normals[face], sums[vertex]);
    if (along <= 0 || along * along < half * half * glm::dot(sums[vertex], sums[vertex])) {
      creased[vertex] = 1;
    }
  });
  return creased;
}

/// The sum of those of a vertex's `faces` that are within the crease angle of `own`.
glm::vec3 sum_within_crease(const glm::vec3& own, std::span<const std::uint32_t> faces,
                            std::span<const glm::vec3> face_normals, float least_cosine) {
  // All pairs of a huge fan would take quadratic time; an even sample has the same mean.
  const std::size_t stride = 1 + faces.size() / 1024;
  glm::vec3 sum = stride > 1 ? own : glm::vec3(0);
  for (std::size_t i = 0; i < faces.size(); i += stride) {
    const glm::vec3& other = face_normals[faces[i]];
    if (glm::dot(own, other) >= least_cosine) sum += other;
  }
  return without_noise(sum);
}

/// Gives each corner at a creased vertex a normal of its own, after those of the vertices.
void split_at_creases(const Mesh& mesh, std::span<const glm::vec3> face_normals,
                      CornerNormals& normals, const Control& control) {
  const std::vector<std::uint8_t> creased =
      possibly_creased(mesh, face_normals, normals.values, control);
  const std::size_t vertex_count = creased.size();
  std::vector<std::uint32_t> bounds(vertex_count + 1);
  for (const std::uint32_t vertex : mesh.corners) bounds[vertex] += creased[vertex];
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  if (bounds.back() == 0) return;

  // Filling each vertex's list from its end leaves `bounds` at the lists' starts.
  Buffer<std::uint32_t> faces(bounds.back());
  normals.indices = mesh.corners;
  for_each_corner(mesh, control, [&](std::uint32_t face, std::uint32_t corner, std::uint32_t at) {
    if (creased[at] == 0) return;
    faces[--bounds[at]] = face;
    normals.indices[corner] = vertex_count + bounds[at];
  });

  const auto least_cosine = static_cast<float>(cos_degrees(mesh.crease_angle) - 1e-6);
  normals.values.resize(vertex_count + faces.size());
  parallel_each(vertex_count, control, [&](std::size_t vertex) {
    const std::span around(faces.data() + bounds[vertex], faces.data() + bounds[vertex + 1]);
    for (std::uint32_t slot = bounds[vertex]; slot < bounds[vertex + 1]; ++slot) {
      if (slot % 4096 == 4095) control.check();
      normals.values[vertex_count + slot] =
          sum_within_crease(face_normals[faces[slot]], around, face_normals, least_cosine);
    }
  });
}

CornerNormals mean_normals(const Mesh& mesh, std::span<const glm::vec3> face_normals,
                           const Control& control) {
  CornerNormals normals{vertex_sums(mesh, face_normals, control), {}};
  if (mesh.crease_angle < 180) split_at_creases(mesh, face_normals, normals, control);
  return normals;
}

}  // namespace

Buffer<glm::vec3> face_normals(const Mesh& mesh, const Control& control) {
  Buffer<glm::vec3> normals(mesh.face_count());
  parallel_each(normals.size(), control, [&](std::size_t face) {
    normals[face] = unit_or_zero(area_vector(mesh.vertices, mesh.face(face)));
  });
  return normals;
}

CornerNormals corner_normals(const Mesh& mesh, std::span<const glm::vec3> face_normals,
                             const Control& control) {
  const Attribute<glm::vec3>& given = mesh.normals;
  if (given.values.empty()) return mean_normals(mesh, face_normals, control);
  if (!std::ranges::contains(given.values, glm::vec3(0))) {
    return {{given.values.begin(), given.values.end()}, given.indices};
  }

  CornerNormals normals = mean_normals(mesh, face_normals, control);
  if (normals.indices.empty()) normals.indices = mesh.corners;
  const std::size_t first_given = normals.values.size();
  normals.values.insert(normals.values.end(), given.values.begin(), given.values.end());
  const std::vector<std::uint32_t>& indices = given.indices.empty() ? mesh.corners : given.indices;
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    if (given.values[indices[corner]] != glm::vec3(0)) {
      normals.indices[corner] = first_given + indices[corner];
    }
  }
  return normals;
}

}  // namespace lambert
