#include "api/import/gltf/document.h"

#include "api/import/base/data_uri.h"
#include "api/import/base/scalar.h"
#include "api/import/base/words.h"

namespace lambert::importer {
namespace {

Document parse_gltf_json(const File& file, std::string_view text, const Context& context) {
  // Some programs pad a GLB's JSON with zeros instead of spaces.
  while (text.ends_with('\0')) text.remove_suffix(1);
  try {
    return {text, 0, context.limits.nesting, context.control};
  } catch (const InputError& error) {
    Place{file}.fail(error.what(), error.kind());
  }
}

void check_gltf_support(const Json& root) {
  const Json version = root["asset"]["version"];
  if (!version.text().starts_with("2")) {
    version.fail("only glTF 2 can be read, and this is " + in_quotes(version.text()));
  }
  for (const Json& extension : root["extensionsRequired"].items()) {
    if (!is_any(extension.text(),
                {"KHR_materials_unlit", "KHR_materials_emissive_strength",
                 "KHR_materials_transmission", "KHR_materials_pbrSpecularGlossiness",
                 "KHR_mesh_quantization", "KHR_texture_transform", "EXT_mesh_gpu_instancing"})) {
      extension.fail("the model requires the extension " + in_quotes(extension.text()) +
                     ", which Lambert lacks; export it without");
    }
  }
}

}  // namespace

GltfDocument::GltfDocument(const File& file, Context& context)
    : file_(file),
      context_(context),
      chunks_(find_chunks(file)),
      json_(parse_gltf_json(file, chunks_.json, context)),
      root_(file, json_.root(no_mistakes_)) {
  check_gltf_support(root());
}

GltfDocument::Chunks GltfDocument::find_chunks(const File& file) {
  if (!file.bytes.starts_with("glTF")) return {file.bytes};
  const auto need = [&](std::size_t offset, std::size_t end) {
    if (end <= file.bytes.size()) return;
    Place::at_offset(file, offset)
        .fail("the GLB is cut short: it needs " + std::to_string(end) + " bytes, but has " +
              std::to_string(file.bytes.size()));
  };
  const auto word_at = [&](std::size_t offset) -> std::size_t {
    need(offset, offset + 4);
    return load<std::uint32_t>(&file.bytes[offset]);
  };
  // A chunk is its length, four letters for its type, and its bytes.
  const auto chunk_at = [&](std::size_t offset) {
    need(offset, offset + 8 + word_at(offset));
    return file.bytes.substr(offset + 8, word_at(offset));
  };
  if (word_at(4) != 2) {
    Place::at_offset(file, 4).fail("only GLB version 2 can be read, and this is " +
                                   std::to_string(word_at(4)));
  }
  need(8, word_at(8));

  Chunks chunks{chunk_at(12)};
  if (file.bytes.substr(16, 4) != "JSON") {
    Place::at_offset(file, 16).fail("the first chunk of a GLB must be JSON");
  }
  const std::size_t second = 20 + chunks.json.size();
  if (second + 8 <= word_at(8) && file.bytes.substr(second + 4, 3) == "BIN") {
    chunks.binary = chunk_at(second);
  }
  return chunks;
}

const std::vector<Json>& GltfDocument::list(std::string_view name) {
  const auto found = lists_.find(name);
  return found != lists_.end() ? found->second : lists_[name] = root()[name].items();
}

const Json& GltfDocument::item(std::string_view name, const Json& index) {
  context_.control.check();
  const std::vector<Json>& items = list(name);
  return items[index.index(items.size())];
}

std::optional<File> GltfDocument::open(const Json& uri) const {
  if (is_data_uri(uri.text())) return File::owning({}, decode_data_uri(uri.text(), uri.place()));
  if (auto file = context_.files.open_beside(file_, percent_decoded(uri.text()))) return file;
  return context_.files.open_beside(file_, uri.text());
}

std::string_view GltfDocument::buffer(const Json& index) {
  const Json uri = item("buffers", index)["uri"];
  if (!uri && chunks_.binary) return *chunks_.binary;
  if (const auto found = buffers_.find(index.whole()); found != buffers_.end()) {
    return found->second.bytes;
  }
  std::optional<File> file = open(uri);
  if (!file) {
    uri.place().fail("the buffer " + in_quotes(uri.text()) +
                         " was not found; send it with the model, or export a GLB",
                     InputError::Kind::wrong);
  }
  return buffers_.emplace(index.whole(), std::move(*file)).first->second.bytes;
}

GltfDocument::View GltfDocument::view(const Json& index) {
  const Json& view = item("bufferViews", index);
  const std::string_view bytes = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].whole(0);
  const std::uint64_t length = view["byteLength"].whole();
  if (offset + length > bytes.size()) {
    view.fail("it ends at byte " + std::to_string(offset + length) + " of a buffer that has " +
              std::to_string(bytes.size()));
  }
  const std::uint64_t stride = view["byteStride"].whole(0);
  if (stride > 65536) view["byteStride"].fail("it is too large");
  return {bytes.substr(offset, length), stride};
}

}  // namespace lambert::importer
