#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/limits.h"

namespace lambert {

class AssetCache;
class FileSource;

enum class SceneFormat { json, obj, stl, ply, gltf, glb, nff, test };

/// The format that a word such as `stl` names, in any letter case.
std::optional<SceneFormat> scene_format_named(std::string_view word);
/// The format that a file name's extension stands for.
std::optional<SceneFormat> scene_format_of_file(std::string_view name);

/// A simple top-level key of the scene, as a query or a flag gives it: `width` and `1920`, or
/// `outputs` and `color.png,depth.npy`. An unknown key is an error that suggests a known one.
struct Override {
  std::string key;
  std::string value;
};

/// What a user sent. Nothing here is owned, and nothing is needed once the job has been read.
struct Request {
  /// With this many spare bytes, JSON is read in place instead of from a copy.
  static constexpr std::size_t useful_spare_bytes = 64;

  std::string_view bytes{};
  std::size_t spare_bytes = 0;  ///< Allocated memory after `bytes`, such as a string's capacity.
  SceneFormat format = SceneFormat::json;
  std::string
      name{};  ///< The file's name, if it has one: for messages, and to find its neighbours.
  std::vector<Override> overrides{};
  const FileSource* files = nullptr;  ///< Without one, a scene can name only `data:` URIs.
  AssetCache* cache = nullptr;        ///< Keeps models and textures ready between jobs.
  Limits limits{};
};

}  // namespace lambert
