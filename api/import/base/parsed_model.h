#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "api/import/base/context.h"
#include "renderer/base/huge_pages.h"
#include "renderer/scene/model.h"

namespace lambert::importer {

/// A model as its file has it, in double precision and with whole polygons.
struct ParsedModel {
  using Shape = std::variant<Mesh, Strokes>;

  /// A Model::Part whose geometry is `shapes[shape]`.
  struct Placement {
    std::size_t shape = 0;
    Model::Part part{};
  };

  std::vector<Material> materials;
  std::vector<Shape> shapes;
  std::vector<Placement> placements;

  /// Places a shape once, where it is.
  void add(Shape shape, std::uint32_t material = 0);
};

/// Makes the meshes ready to draw, and frees each as soon as that is done.
Model finish_model(ParsedModel parsed, const Control& control);

/// For geometry that names no material.
Material plain_material(bool has_vertex_colors);

/// Closes the face whose corners were appended from `first_corner` on.
inline void end_face(Mesh& mesh, std::size_t first_corner) {
  if (mesh.face_ends.empty()) {
    if (mesh.corners.size() - first_corner == 3) return;
    for (std::uint32_t end = 3; end <= first_corner; end += 3) mesh.face_ends.push_back(end);
  }
  mesh.face_ends.push_back(static_cast<std::uint32_t>(mesh.corners.size()));
}

/// Exporters write NaN for the normals and texture coordinates of faces with no area.
inline float usable_or_zero(double value) {
  return is_usable(value) ? static_cast<float>(value) : 0;
}

/// For a vertex that has no colour among others that do. It becomes white.
inline constexpr float no_color = -std::numeric_limits<float>::infinity();

/// Turns vertex colours as a screen shows them, from 0 to 1 or else to 255, into the scene's.
void adopt_screen_colors(std::vector<Color>& colors, const Context& context);

}  // namespace lambert::importer
