#pragma once

#include <string>
#include <vector>

#include "api/import/asset_cache.h"
#include "api/job.h"
#include "server/jobs/store.h"
#include "server/jobs/worker_pool.h"
#include "server/render/submission.h"

namespace lambert::server {

/// A submission that has been read and found to be a valid scene.
struct ReadScene {
  Job job;
  Needs needs;  ///< To read it and draw it.
  std::uint64_t output_bytes = 0;
  std::vector<std::string> assets;  ///< The uploads that it names.
};

/// The work that a worker does for a submission. It asks its slot for memory before it takes any.
class Pipeline {
 public:
  Pipeline(Store& store, const Limits& limits, std::uint64_t cache_bytes)
      : store_(store), limits_(limits), cache_(cache_bytes) {}

  static std::uint64_t memory_to_read(const Submission& submission);
  /// What is known of a render before its scene is read.
  static Needs first_needs(const Submission& submission);

  ReadScene read(const Submission& submission, const std::string& owner, Slot& slot);
  Report render(const Submission& submission, const std::string& owner, Slot& slot,
                const FileSink& sink, const PreviewPngSink& preview = {});

  /// After drawing a scene from `read`, since trees may have made its models grow.
  void trim_cache() { cache_.trim(); }
  AssetCache::Usage cache_usage() const { return cache_.usage(); }

 private:
  Store& store_;
  const Limits limits_;
  AssetCache cache_;
};

}  // namespace lambert::server
