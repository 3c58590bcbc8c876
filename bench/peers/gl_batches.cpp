#include "bench/peers/gl_batches.h"

#include <algorithm>
#include <array>
#include <map>

#include "renderer/scene/tessellate.h"

namespace lambert::bench {
namespace {

Batch& batch_for(std::vector<Batch>& batches, const Material* material, bool spheres) {
  const auto found = std::ranges::find_if(batches, [&](const Batch& batch) {
    return batch.material == material && batch.spheres == spheres;
  });
  return found != batches.end() ? *found : batches.emplace_back(Batch{material, spheres});
}

void add_sphere(Batch& batch, const Sphere& sphere) {
  const auto first = static_cast<std::uint32_t>(batch.positions.size());
  for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
    batch.positions.emplace_back(sphere.center);
    batch.normals.emplace_back(corner, sphere.radius);
  }
  batch.triangles.push_back(glm::uvec3(0, 1, 2) + first);
  batch.triangles.push_back(glm::uvec3(0, 2, 3) + first);
}

/// OpenGL has one index for all of a vertex's attributes, so vertices are split where they differ.
void add_triangles(Batch& batch, const TriangleMesh& mesh, const Mat4& transform) {
  const bool textured = std::holds_alternative<ImageTexture>(batch.material->texture);
  using Corner = std::array<std::uint32_t, 3>;
  const auto add_vertex = [&](const Corner& corner) {
    const auto [position, normal, uv] = corner;
    batch.positions.emplace_back(transform_point(transform, mesh.positions[position]));
    batch.normals.emplace_back(unit_or_zero(Mat3(transform) * Vec3(mesh.normals.values[normal])));
    if (textured) batch.uvs.push_back(mesh.uvs.values[uv]);
  };

  const auto first = static_cast<std::uint32_t>(batch.positions.size());
  if (mesh.normals.triangles.empty() && mesh.uvs.triangles.empty()) {
    for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) add_vertex({i, i, i});
    for (const glm::uvec3& triangle : mesh.triangles) batch.triangles.push_back(triangle + first);
    return;
  }

  std::map<Corner, std::uint32_t> vertex_of;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    glm::uvec3& triangle = batch.triangles.emplace_back();
    for (int k = 0; k < 3; ++k) {
      const Corner corner{mesh.triangles[i][k], mesh.triangles_of(mesh.normals)[i][k],
                          textured ? mesh.triangles_of(mesh.uvs)[i][k] : 0};
      const auto [entry, is_new] = vertex_of.try_emplace(corner, first + vertex_of.size());
      if (is_new) add_vertex(corner);
      triangle[k] = entry->second;
    }
  }
}

/// A flat triangle takes its colour from its last vertex, so it needs that one to itself.
void make_flat(Batch& batch) {
  batch.face_centers.resize(batch.positions.size());
  for (glm::uvec3& triangle : batch.triangles) {
    const glm::vec3 a = batch.positions[triangle.x];
    const glm::vec3 b = batch.positions[triangle.y];
    const glm::vec3 c = batch.positions[triangle.z];
    triangle.z = batch.positions.size();
    batch.positions.push_back(c);
    batch.normals.push_back(glm::normalize(glm::cross(b - a, c - a)));
    batch.face_centers.push_back((a + b + c) / 3.0F);
  }
}

TriangleMesh triangles_of(const Object& object) {
  const auto cut = [&](const Mesh& mesh) { return triangulate(mesh, object.transform, Control()); };
  if (const auto* box = std::get_if<Box>(&object.shape)) return cut(tessellate(*box));
  if (const auto* cylinder = std::get_if<Cylinder>(&object.shape)) {
    return cut(tessellate(*cylinder, cylinder->segments));
  }
  return cut(*std::get<std::shared_ptr<const Mesh>>(object.shape));
}

void add_model(std::vector<Batch>& batches, const Model& model, const Mat4& transform) {
  for (const Model::Part& part : model.parts) {
    const SharedMesh& mesh = *std::get<std::shared_ptr<const SharedMesh>>(part.geometry);
    add_triangles(batch_for(batches, &model.materials[part.material], false), mesh.triangles(),
                  transform * part.transform * mesh.to_source());
  }
}

}  // namespace

std::vector<Batch> make_batches(const Scene& scene) {
  std::vector<Batch> batches;
  for (const Object& object : scene.objects) {
    const Material* material = object.material.get();
    if (const auto* sphere = std::get_if<Sphere>(&object.shape)) {
      add_sphere(batch_for(batches, material, true), *sphere);
    } else if (const auto* model = std::get_if<std::shared_ptr<const Model>>(&object.shape)) {
      add_model(batches, **model, object.transform);
    } else {
      add_triangles(batch_for(batches, material, false), triangles_of(object), Mat4(1));
    }
  }
  if (scene.shading == Shading::flat) std::ranges::for_each(batches, make_flat);
  return batches;
}

}  // namespace lambert::bench
