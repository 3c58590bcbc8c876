#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/import/asset_cache.h"
#include "api/import/files.h"
#include "api/limits.h"
#include "api/request.h"
#include "renderer/base/control.h"
#include "renderer/scene/scene.h"

namespace lambert {

struct ModelOptions {
  Gamma gamma = Gamma::none;
  double crease_angle = 40;
  /// False when the scene gives the model a material, so that its own need not be read.
  bool own_materials = true;
};

/// What a job has loaded so far. Many small files can unpack to more than one large one.
struct LoadedAmounts {
  std::uint64_t triangles = 0;
  std::uint64_t texels = 0;
};

/// Loads the models and textures of one job, each once however often the scene names it.
///
/// A load throws InputError, whose message names the file, the place in it and the cause, or
/// Stopped. An `asset` is `sha256:…`, a `data:` URI, or a name that `files` knows.
class AssetLoader {
 public:
  /// `files` and `cache` may be null. Everything given must outlive the loader.
  AssetLoader(const FileSource* files, AssetCache* cache, const Limits& limits,
              const Control& control, std::vector<std::string>& warnings);

  std::shared_ptr<const Model> load_model(std::string_view asset, const ModelOptions& options);
  /// For a model file that is the whole request. Without a `format`, its name or content decides.
  std::shared_ptr<const Model> load_model(const File& file, std::optional<SceneFormat> format,
                                          const ModelOptions& options);
  std::shared_ptr<const TextureImage> load_texture(std::string_view asset);

 private:
  /// Without `options`, the asset is a texture.
  const LoadedAsset& load(std::string_view asset, const std::optional<ModelOptions>& options);
  LoadedAsset load_upload(std::string_view asset, const std::optional<ModelOptions>& options);
  LoadedAsset read(const File& file, std::optional<SceneFormat> format, const FileSource& files,
                   const std::optional<ModelOptions>& options);
  void pass_on_warnings(const LoadedAsset& asset);

  const FileSource* files_;
  AssetCache* cache_;
  const Limits& limits_;
  const Control& control_;
  std::vector<std::string>& warnings_;
  LoadedAmounts spent_;
  std::map<std::string, LoadedAsset> loaded_;  ///< By options and name.
};

/// The model format that a file's content looks like, if any.
std::optional<SceneFormat> model_format_of_content(std::string_view bytes);

}  // namespace lambert
