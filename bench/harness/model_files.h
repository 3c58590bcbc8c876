#pragma once

#include <array>
#include <string>
#include <string_view>

#include "renderer/scene/mesh.h"

namespace lambert::bench {

/// A way to save a mesh of triangles: positions and faces only, as scanners and CAD programs do.
struct ModelFormat {
  std::string_view name;
  const char* extension;
  std::string (*write)(const Mesh& mesh);
};

std::string write_binary_ply(const Mesh& mesh);

extern const std::array<ModelFormat, 6> model_formats;

}  // namespace lambert::bench
