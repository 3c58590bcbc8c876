#pragma once

#include "api/import/base/parsed_model.h"
#include "api/import/formats/ply_header.h"

namespace lambert::importer {

struct PlyGeometry {
  Mesh mesh;
  std::vector<Color> face_colors;
  std::vector<glm::uvec2> edges;
};

/// Reads the rows that follow the header, at whose end `text` stands.
PlyGeometry read_ply_body(const File& file, const PlyHeader& header, const TextReader& text,
                          Context& context);

}  // namespace lambert::importer
