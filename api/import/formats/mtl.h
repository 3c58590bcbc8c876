#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "api/import/base/context.h"
#include "api/import/base/text_reader.h"
#include "api/import/formats/texture_batch.h"

namespace lambert::importer {

inline constexpr std::size_t most_materials = 100'000;

struct MtlMaterial {
  Material material;
  /// From the texture's -s and -o options.
  glm::vec2 uv_scale{1};
  glm::vec2 uv_offset{0};
};

/// The material libraries of one OBJ file. Only the materials that it uses are worked out, so a
/// library of many textures costs nothing.
class MtlLibraries {
 public:
  MtlLibraries(const File& obj, Context& context, TextureBatch& textures)
      : obj_(obj), context_(context), textures_(textures) {}

  /// `names` is what follows `mtllib`: one name, perhaps with spaces, or several.
  void add(std::string_view names);
  /// Warns if there is no such material.
  std::optional<MtlMaterial> material(std::string_view name);

 private:
  struct Definition {
    const File* library;
    TextReader text;  ///< At its `newmtl` line.
  };

  bool add_file(std::string_view name);

  const File& obj_;
  Context& context_;
  TextureBatch& textures_;
  bool library_is_missing_ = false;
  std::map<std::string, File> libraries_;
  std::map<std::string_view, Definition> definitions_;
};

}  // namespace lambert::importer
