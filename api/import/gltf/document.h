#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "api/import/base/context.h"
#include "api/import/gltf/json.h"
#include "api/json/document.h"

namespace lambert::importer {

/// A glTF or GLB file: its JSON, and the bytes that it refers to.
class GltfDocument {
 public:
  struct View {
    std::string_view bytes;
    std::size_t stride = 0;  ///< 0 where the elements are packed.
  };

  /// Fails unless it is version 2 and needs no extension that we lack.
  GltfDocument(const File& file, Context& context);

  Context& context() const { return context_; }
  const Json& root() const { return root_; }
  /// A top-level list, such as "nodes". `name` must be a literal.
  const std::vector<Json>& list(std::string_view name);
  /// The item of a top-level list that `index` names.
  const Json& item(std::string_view name, const Json& index);

  View view(const Json& index);
  /// What a `uri` holds or names. Only files beside the document are found.
  std::optional<File> open(const Json& uri) const;

 private:
  struct Chunks {
    std::string_view json;
    std::optional<std::string_view> binary{};
  };

  static Chunks find_chunks(const File& file);
  std::string_view buffer(const Json& index);

  const File& file_;
  Context& context_;
  Chunks chunks_;
  Document json_;
  Mistakes no_mistakes_;  ///< Json throws before a Value could note one.
  Json root_;
  std::map<std::string_view, std::vector<Json>> lists_;
  std::map<std::size_t, File> buffers_;
};

}  // namespace lambert::importer
