#include "api/import/formats/ply_body.h"
#include "api/import/formats/readers.h"
#include "api/import/formats/texture_batch.h"

namespace lambert::importer {
namespace {

/// One for each texture that the header names, or else a plain one.
std::vector<Material> ply_materials(const File& file, const PlyHeader& header, const Mesh& mesh,
                                    Context& context) {
  std::vector<Material> materials(std::max<std::size_t>(header.textures.size(), 1),
                                  plain_material(!mesh.colors.values.empty()));
  if (!context.options.own_materials || mesh.uvs.values.empty()) return materials;
  TextureBatch textures(context);
  for (std::size_t i = 0; i < header.textures.size(); ++i) {
    const std::string_view name = header.textures[i];
    if (auto image = textures.add(context.files.open_beside(file, name), name, {file})) {
      materials[i] = {.texture = ImageTexture{std::move(image)}};
    }
  }
  textures.decode();
  return materials;
}

void color_by_face(Mesh& mesh, std::vector<Color> colors) {
  mesh.colors.values = std::move(colors);
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    mesh.colors.indices.resize(mesh.first_corner(face + 1), face);
  }
}

}  // namespace

ParsedModel read_ply(const File& file, Context& context) {
  TextReader text(file, TextReader::Layout::lines, context.control);
  const PlyHeader header = read_ply_header(text);
  PlyGeometry geometry = read_ply_body(file, header, text, context);

  Mesh& mesh = geometry.mesh;
  const std::size_t drawn = mesh.triangle_count() + geometry.edges.size();
  context.spend_geometry({file}, drawn != 0 ? drawn : mesh.vertices.size(), 0);
  if (mesh.colors.values.empty() && !geometry.face_colors.empty()) {
    color_by_face(mesh, std::move(geometry.face_colors));
  }
  adopt_screen_colors(mesh.colors.values, context);
  mesh.crease_angle = context.options.crease_angle;

  ParsedModel model;
  model.materials = ply_materials(file, header, mesh, context);
  // Beside faces, edges are those of the faces, and other viewers do not draw them.
  if (!mesh.corners.empty()) {
    model.add(std::move(mesh));
  } else if (!mesh.vertices.empty()) {
    model.add(Strokes{std::move(mesh.vertices), std::move(geometry.edges),
                      std::move(mesh.colors.values)});
  }
  return model;
}

}  // namespace lambert::importer
