#pragma once

#include <array>
#include <functional>
#include <thread>
#include <vector>

#include "server/base/permits.h"
#include "server/jobs/store.h"
#include "server/jobs/worker_pool.h"

namespace lambert::server {

/// Carries stored jobs from a store through the pool and back.
class JobRunner {
 public:
  struct Hooks {
    /// Does a job's work on a worker, gives its outputs to the claim, and returns what
    /// Claim::succeed is to be given.
    std::function<std::vector<std::string>(Claim&, const std::vector<StoredFile>& input, Slot&)>
        work;
    /// Hears of each job that this runner has ended.
    std::function<void(const Assignment&, const std::optional<Failure>&)> ended;
    /// Hears of the store's own errors, after which the runner pauses and tries again.
    std::function<void(const Failure&)> store_failed;
  };

  /// With no workers it takes no jobs.
  JobRunner(Store& store, WorkerPool& pool, int workers, Hooks hooks);
  JobRunner(const JobRunner&) = delete;
  JobRunner& operator=(const JobRunner&) = delete;
  /// Waits for the jobs that are running. Those that the pool's `stop` ends go back to the queue.
  ~JobRunner() { stop_taking_jobs(); }

  void stop_taking_jobs();

 private:
  class Attempt;

  void serve(Lane lane, const std::stop_token& stop);

  Store& store_;
  WorkerPool& pool_;
  const Hooks hooks_;
  std::array<Permits, 2> rights_to_claim_;
  std::vector<std::jthread> threads_;
};

}  // namespace lambert::server
