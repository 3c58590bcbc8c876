#pragma once

#include "api/import/base/text_reader.h"

namespace lambert::importer {

enum class Statement {
  vertex,
  uv,
  normal,
  face,
  line,
  point,
  use_material,
  library,
  idle,
  unknown
};

/// Reads the keyword that starts a line of an OBJ file.
Statement read_statement(TextReader& text);

struct ObjCounts {
  std::size_t vertices = 0;
  std::size_t uvs = 0;
  std::size_t normals = 0;
  std::size_t faces = 0;
  std::size_t corners = 0;
  std::size_t segments = 0;
  std::size_t points = 0;

  ObjCounts operator+(const ObjCounts& more) const {
    return {vertices + more.vertices, uvs + more.uvs,         normals + more.normals,
            faces + more.faces,       corners + more.corners, segments + more.segments,
            points + more.points};
  }
};

/// How much the lines hold, if they are sound. No number is read.
ObjCounts count_statements(TextReader text);

}  // namespace lambert::importer
