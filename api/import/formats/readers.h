#pragma once

#include <optional>
#include <string_view>

#include "api/import/base/parsed_model.h"

namespace lambert::importer {

// Each throws InputError with the place and the cause, or Stopped.
ParsedModel read_obj(const File& file, Context& context);
ParsedModel read_stl(const File& file, Context& context);
ParsedModel read_ply(const File& file, Context& context);
/// Reads GLB too.
ParsedModel read_gltf(const File& file, Context& context);

/// Whether a file's size is what its triangle count says. Binary STL has no other signature.
bool has_binary_stl_size(std::string_view bytes);

/// Picks the reader: by `format` if it is given, else by the file's name or its content.
ParsedModel read_model(const File& file, std::optional<SceneFormat> format, Context& context);

}  // namespace lambert::importer
