#pragma once

#include <span>

#include "renderer/base/buffer.h"
#include "renderer/base/control.h"
#include "renderer/scene/mesh.h"

namespace lambert {

/// Like an Attribute: without `indices` there is a value for each vertex.
struct CornerNormals {
  Buffer<glm::vec3> values;
  std::vector<std::uint32_t> indices;
};

/// Each face's unit normal, or zero where it has no area.
Buffer<glm::vec3> face_normals(const Mesh& mesh, const Control& control);

/// The mesh's own normals, and where it has none, the sum of the normals of the faces that meet at
/// the vertex within the crease angle. They are not normalised, and are zero where faces cancel.
CornerNormals corner_normals(const Mesh& mesh, std::span<const glm::vec3> face_normals,
                             const Control& control);

}  // namespace lambert
