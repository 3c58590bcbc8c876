#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "api/import/base/context.h"

namespace lambert::importer {

/// A model's textures. Decoding them is most of the time that a typical model takes, so they are
/// gathered first and then decoded side by side.
class TextureBatch {
 public:
  explicit TextureBatch(Context& context) : context_(context) {}

  /// An image that `decode` will fill. With a `cutoff`, its holes are exactly the texels whose
  /// alpha, from 0 to 1, is under that.
  ///
  /// If the file that `place` calls `name` is missing or of another format, this warns and gives
  /// null: the model is drawn without it, as other viewers would.
  std::shared_ptr<const TextureImage> add(const std::optional<File>& file, std::string_view name,
                                          const Place& place, std::optional<double> cutoff = {});
  void decode();

 private:
  struct Entry {
    File file;
    std::optional<double> cutoff;
    std::shared_ptr<TextureImage> image;
  };

  Context& context_;
  std::vector<Entry> entries_;
  std::map<std::pair<std::string, std::optional<double>>, std::size_t> by_name_;
};

}  // namespace lambert::importer
