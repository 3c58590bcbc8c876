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

/// Whose uploads a scene may name, and how much it may ask for.
struct Customer {
  std::string owner;
  Limits limits;
};

Lane lane_for_work(double core_seconds);

/// Into how many ranges of views a job is worth cutting, given that each reads and prepares the
/// scene again.
std::size_t parts_worth_making(Job job, std::uint64_t submission_bytes);

/// The work that a worker does for a submission. It asks its slot for memory before it takes any.
class Pipeline {
 public:
  Pipeline(Store& store, std::uint64_t cache_bytes) : store_(store), cache_(cache_bytes) {}

  static std::uint64_t memory_to_read(const Submission& submission);
  /// What is known of a render before its scene is read.
  static Needs first_needs(const Submission& submission);

  ReadScene read(const Submission& submission, const Customer& customer, Slot& slot);
  Report render(const Submission& submission, const Customer& customer, Slot& slot,
                const FileSink& sink, const PreviewPngSink& preview = {});
  /// Returns the notes of that part's views, for join_views.
  std::string render_part(const Submission& submission, Part part, const Customer& customer,
                          Slot& slot, const FileSink& sink, const PreviewPngSink& preview);

  /// After drawing a scene from `read`, since trees may have made its models grow.
  void trim_cache() { cache_.trim(); }
  AssetCache::Usage cache_usage() const { return cache_.usage(); }

 private:
  Job read_to_draw(const Submission& submission, const Customer& customer, Slot& slot);

  Store& store_;
  AssetCache cache_;
};

}  // namespace lambert::server
