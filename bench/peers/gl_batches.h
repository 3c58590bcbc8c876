#pragma once

#include <vector>

#include "renderer/scene/scene.h"

namespace lambert::bench {

/// One draw call: everything of one material, merged and in world space, which is how llvmpipe
/// draws fastest. An attribute that the shaders do not need is empty.
struct Batch {
  const Material* material = nullptr;
  /// Each sphere is then a square that the fragment shader casts a ray at. Its vertices hold the
  /// centre as their position, and the corner's x and y and the radius as their normal.
  bool spheres = false;

  std::vector<glm::vec3> positions{};
  std::vector<glm::vec3> normals{};
  std::vector<glm::vec2> uvs{};
  std::vector<glm::vec3> face_centers{};  ///< For flat shading, at each triangle's last vertex.
  std::vector<glm::uvec3> triangles{};
};

/// For the shapes that the benchmark's scenes hold, each with a material. They are only turned,
/// moved and evenly scaled.
std::vector<Batch> make_batches(const Scene& scene);

}  // namespace lambert::bench
