#include "api/import/formats/readers.h"

#include "api/import/base/text_reader.h"
#include "api/import/formats/image.h"

namespace lambert {
namespace importer {
namespace {

bool has_obj_vertices(std::string_view bytes) {
  const File start{.bytes = bytes.substr(0, std::size_t{1} << 20)};
  const Control control;
  TextReader text(start, TextReader::Layout::continued_lines, control);
  while (text.next_line()) {
    if (text.word() == "v" && text.try_number()) return true;
  }
  return false;
}

ParsedModel read_as(SceneFormat format, const File& file, Context& context) {
  switch (format) {
    case SceneFormat::obj:
      return read_obj(file, context);
    case SceneFormat::stl:
      return read_stl(file, context);
    case SceneFormat::ply:
      return read_ply(file, context);
    case SceneFormat::gltf:
    case SceneFormat::glb:
      return read_gltf(file, context);
    default:
      Place{file}.fail("a model must be an OBJ, STL, PLY, glTF or GLB file, and this is a scene");
  }
}

}  // namespace

ParsedModel read_model(const File& file, std::optional<SceneFormat> format, Context& context) {
  const Place place{file};
  if (file.bytes.empty()) place.fail("it is empty");
  if (file.bytes.starts_with("version https://git-lfs")) {
    place.fail("it is a Git LFS pointer, not the model itself; run `git lfs pull`");
  }
  if (!format) format = scene_format_of_file(file.name);
  if (!format || format == SceneFormat::json) format = model_format_of_content(file.bytes);
  if (!format) {
    place.fail(is_image(file.bytes)
                   ? "it is a picture, not a model"
                   : "it is not an OBJ, STL, PLY, glTF or GLB file, or is damaged");
  }
  ParsedModel model = read_as(*format, file, context);
  if (model.placements.empty()) place.fail("it holds no faces, lines or points");
  return model;
}

}  // namespace importer

std::optional<SceneFormat> model_format_of_content(std::string_view bytes) {
  using importer::begins;
  const std::string_view text = importer::trimmed(importer::without_byte_order_mark(bytes));
  if (bytes.starts_with("glTF")) return SceneFormat::glb;
  if (importer::has_binary_stl_size(bytes) || begins(text, "solid")) return SceneFormat::stl;
  if (begins(text, "ply")) return SceneFormat::ply;
  if (text.starts_with('{')) return SceneFormat::gltf;
  if (!importer::is_utf16(bytes) && importer::has_obj_vertices(bytes)) return SceneFormat::obj;
  return {};
}

}  // namespace lambert
