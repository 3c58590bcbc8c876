#include "api/import/asset_loader.h"

#include <algorithm>
#include <bit>

#include "api/import/base/data_uri.h"
#include "api/import/formats/image.h"
#include "api/import/formats/readers.h"

namespace lambert {
namespace {

/// Tells apart the ways in which one file can be loaded.
std::string options_key(const std::optional<ModelOptions>& options) {
  if (!options) return "texture ";
  return std::to_string(std::bit_cast<std::uint64_t>(options->crease_angle)) +
         (options->gamma == Gamma::srgb ? " srgb" : " none") +
         (options->own_materials ? " own " : " given ");
}

/// The model or the picture among an upload's files.
const File& main_file(const std::vector<File>& files, bool wants_model, std::string_view asset) {
  if (files.size() == 1) return files.front();
  std::vector<const File*> found;
  const auto collect = [&](auto&& fits) {
    for (const File& file : files) {
      if (fits(file)) found.push_back(&file);
    }
  };
  if (wants_model) {
    collect([](const File& file) {
      return scene_format_of_file(file.name).value_or(SceneFormat::json) != SceneFormat::json;
    });
    if (found.empty())
      collect([](const File& file) { return model_format_of_content(file.bytes); });
  } else {
    collect([](const File& file) { return importer::is_image(file.bytes); });
  }
  if (found.size() == 1) return *found.front();
  throw InputError(InputError::Kind::wrong,
                   in_quotes(asset) + " holds " + std::to_string(found.size()) +
                       (wants_model ? " models" : " pictures") + ", and must hold exactly one");
}

}  // namespace

AssetLoader::AssetLoader(const FileSource* files, AssetCache* cache, const Limits& limits,
                         const Control& control, std::vector<std::string>& warnings)
    : files_(files), cache_(cache), limits_(limits), control_(control), warnings_(warnings) {
  static const MemoryFiles no_files;
  if (files_ == nullptr) files_ = &no_files;
}

std::shared_ptr<const Model> AssetLoader::load_model(std::string_view asset,
                                                     const ModelOptions& options) {
  return load(asset, options).model;
}

std::shared_ptr<const Model> AssetLoader::load_model(const File& file,
                                                     std::optional<SceneFormat> format,
                                                     const ModelOptions& options) {
  const LoadedAsset asset = read(file, format, *files_, options);
  pass_on_warnings(asset);
  return asset.model;
}

std::shared_ptr<const TextureImage> AssetLoader::load_texture(std::string_view asset) {
  return load(asset, {}).image;
}

const LoadedAsset& AssetLoader::load(std::string_view asset,
                                     const std::optional<ModelOptions>& options) {
  std::string key = options_key(options).append(asset);
  if (const auto found = loaded_.find(key); found != loaded_.end()) return found->second;

  LoadedAsset loaded;
  if (asset.starts_with("sha256:")) {
    loaded = load_upload(asset, options);
  } else if (importer::is_data_uri(asset)) {
    const File uri{.name = "the data: URI"};
    loaded =
        read(File::owning(uri.name, importer::decode_data_uri(asset, {uri})), {}, *files_, options);
  } else if (const std::optional<File> file = files_->open(asset)) {
    loaded = read(*file, {}, *files_, options);
  } else {
    const bool is_url = asset.contains("://");
    throw InputError(InputError::Kind::wrong, "there is no file " + in_quotes(asset) +
                                                  " with the scene" +
                                                  (is_url ? "; URLs are never opened" : ""));
  }
  pass_on_warnings(loaded);
  return loaded_.emplace(std::move(key), std::move(loaded)).first->second;
}

LoadedAsset AssetLoader::load_upload(std::string_view asset,
                                     const std::optional<ModelOptions>& options) {
  const std::optional<Upload> upload = files_->find_upload(asset);
  if (!upload) {
    throw InputError(InputError::Kind::wrong,
                     "the asset " + in_quotes(asset) + " was not uploaded, or has expired");
  }
  const std::string key = options_key(options) + upload->cache_key;
  if (cache_ != nullptr) {
    if (std::optional<LoadedAsset> kept = cache_->find(key)) return std::move(*kept);
  }

  // An upload sees only its own files, so what is cached cannot depend on a request's parts.
  const std::vector<File> files = upload->read();
  File file = main_file(files, options.has_value(), asset);
  if (file.name.empty()) file.name = asset;
  LoadedAsset loaded = read(file, {}, MemoryFiles(files), options);
  if (cache_ != nullptr) cache_->insert(key, loaded);
  return loaded;
}

LoadedAsset AssetLoader::read(const File& file, std::optional<SceneFormat> format,
                              const FileSource& files, const std::optional<ModelOptions>& options) {
  importer::Context context{files, limits_, control_, options.value_or(ModelOptions{}), spent_};
  LoadedAsset asset;
  if (options) {
    asset.model = std::make_shared<const Model>(
        importer::finish_model(importer::read_model(file, format, context), control_));
  } else {
    asset.image = std::make_shared<const TextureImage>(importer::read_image(file, context));
  }
  asset.warnings = std::move(context.warnings);
  spent_ = context.spent;
  return asset;
}

void AssetLoader::pass_on_warnings(const LoadedAsset& asset) {
  for (const std::string& warning : asset.warnings) {
    if (!std::ranges::contains(warnings_, warning)) warnings_.push_back(warning);
  }
}

}  // namespace lambert
