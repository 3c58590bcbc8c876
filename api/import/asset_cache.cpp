#include "api/import/asset_cache.h"

namespace lambert {
namespace {

std::uint64_t asset_bytes(const LoadedAsset& asset) {
  constexpr std::uint64_t bookkeeping = 1024;
  std::uint64_t bytes = bookkeeping;
  if (asset.model) bytes += asset.model->memory_bytes();
  if (asset.image) bytes += bytes_held(asset.image->rgba);
  for (const std::string& warning : asset.warnings) bytes += warning.size();
  return bytes;
}

}  // namespace

std::optional<LoadedAsset> AssetCache::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    ++usage_.misses;
    return {};
  }
  ++usage_.hits;
  entries_.splice(entries_.begin(), entries_, found->second);
  entries_.front().may_grow = true;
  return entries_.front().asset;
}

void AssetCache::insert(const std::string& key, const LoadedAsset& asset) {
  const std::uint64_t bytes = asset_bytes(asset);
  if (bytes > budget_bytes_) return;
  {
    const std::scoped_lock lock(mutex_);
    if (by_key_.contains(key)) return;  // Another job loaded it at the same time.
    entries_.push_front({key, asset, bytes});
    by_key_.emplace(key, entries_.begin());
    ++usage_.entries;
    usage_.bytes += bytes;
  }
  trim();
}

void AssetCache::trim() { shrink_to(budget_bytes_); }

void AssetCache::shrink_to(std::uint64_t bytes) {
  std::list<Entry> dropped;  // Freed after the lock is let go.
  const std::scoped_lock lock(mutex_);
  const auto drop = [&](std::list<Entry>::iterator entry) {
    --usage_.entries;
    usage_.bytes -= entry->bytes;
    by_key_.erase(entry->key);
    dropped.splice(dropped.end(), entries_, entry);
  };

  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (!entry->may_grow) continue;
    entry->may_grow = entry->asset.model.use_count() > 1;
    usage_.bytes -= entry->bytes;
    entry->bytes = asset_bytes(entry->asset);
    usage_.bytes += entry->bytes;
    // One that has outgrown the whole budget must not push out all the others first.
    if (entry->bytes > budget_bytes_) drop(entry);
  }
  while (usage_.bytes > bytes) drop(std::prev(entries_.end()));
}

AssetCache::Usage AssetCache::usage() const {
  const std::scoped_lock lock(mutex_);
  return usage_;
}

}  // namespace lambert
