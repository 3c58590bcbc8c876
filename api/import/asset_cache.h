#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "renderer/scene/model.h"

namespace lambert {

/// A model or a texture, finished and never changed again.
struct LoadedAsset {
  std::shared_ptr<const Model> model{};
  std::shared_ptr<const TextureImage> image{};
  std::vector<std::string> warnings{};
};

/// Keeps uploaded models and textures ready between jobs, within a budget: the one that was used
/// longest ago goes first. Every member is thread-safe.
class AssetCache {
 public:
  struct Usage {
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
  };

  explicit AssetCache(std::uint64_t budget_bytes) : budget_bytes_(budget_bytes) {}

  std::optional<LoadedAsset> find(const std::string& key);
  void insert(const std::string& key, const LoadedAsset& asset);

  /// Call it after a job: a model grows when the ray tracer builds its trees.
  void trim();
  /// Drops entries until at most `bytes` are held, to make room for a job.
  void shrink_to(std::uint64_t bytes);
  Usage usage() const;

 private:
  struct Entry {
    std::string key;
    LoadedAsset asset;
    std::uint64_t bytes = 0;
    bool may_grow = true;  ///< A job has held it since `bytes` was counted.
  };

  const std::uint64_t budget_bytes_;
  mutable std::mutex mutex_;
  std::list<Entry> entries_;  ///< The latest used first.
  std::unordered_map<std::string, std::list<Entry>::iterator> by_key_;
  Usage usage_;
};

}  // namespace lambert
