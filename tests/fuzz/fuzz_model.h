#pragma once

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "api/import/formats/readers.h"
#include "tests/fuzz/fuzz.h"

namespace lambert {

inline void require(bool promise) {
  if (!promise) std::abort();
}

template <class T>
void check_attribute(const Attribute<T>& attribute, const Mesh& mesh) {
  for (const T& value : attribute.values) {
    for (int k = 0; k < T::length(); ++k) require(std::isfinite(value[k]));
  }
  for (const std::uint32_t index : attribute.indices) require(index < attribute.values.size());
  if (attribute.values.empty()) return;
  require(attribute.indices.empty() ? attribute.values.size() == mesh.vertices.size()
                                    : attribute.indices.size() == mesh.corners.size());
}

/// What the renderers take on trust.
inline void check_shape(const Mesh& mesh) {
  for (const Vec3& vertex : mesh.vertices) require(importer::is_usable(vertex));
  for (const std::uint32_t corner : mesh.corners) require(corner < mesh.vertices.size());
  require(mesh.first_corner(mesh.face_count()) == mesh.corners.size());
  for (std::size_t face = 0; face < mesh.face_count(); ++face) require(mesh.face(face).size() >= 3);
  require(mesh.face_materials.empty() || mesh.face_materials.size() == mesh.face_count());
  check_attribute(mesh.normals, mesh);
  check_attribute(mesh.uvs, mesh);
  check_attribute(mesh.colors, mesh);
}

inline void check_shape(const Strokes& strokes) {
  for (const Vec3& vertex : strokes.vertices) require(importer::is_usable(vertex));
  for (const glm::uvec2& ends : strokes.segments) {
    require(std::max(ends.x, ends.y) < strokes.vertices.size());
  }
  require(strokes.colors.empty() || strokes.colors.size() == strokes.vertices.size());
}

inline void check_scene(const Scene& scene) {
  for (const Object& object : scene.objects) {
    require(importer::is_usable(object.transform) && object.material != nullptr);
    if (const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&object.shape)) {
      check_shape(**mesh);
    }
  }
}

/// Reads a model beside `others`, checks it, and makes it ready to draw.
inline void fuzz_model(std::string_view bytes, SceneFormat format, std::vector<File> others = {}) {
  const MemoryFiles files(std::move(others));
  const Control control;
  importer::Context context{files, fuzz_limits, control};
  model_format_of_content(bytes);
  importer::ParsedModel model = importer::read_model({"model", bytes}, format, context);
  for (const auto& shape : model.shapes) {
    std::visit([](const auto& either) { check_shape(either); }, shape);
  }
  for (const auto& placement : model.placements) {
    require(placement.part.material < model.materials.size());
    if (const Mesh* mesh = std::get_if<Mesh>(&model.shapes[placement.shape])) {
      for (const std::uint32_t material : mesh->face_materials) {
        require(placement.part.material + material < model.materials.size());
      }
    }
  }
  importer::finish_model(std::move(model), control);
}

}  // namespace lambert
