#include "server/jobs/job_runner.h"

namespace lambert::server {
namespace {

constexpr Seconds pause_before_next_claim{1};
/// After this long in the quick lane, a job may be made to give way to another.
constexpr Seconds overdue_in_quick_lane{1};
/// A job that has found no worker here in this time may find one on another machine.
constexpr Seconds longest_wait_in_pool{1.5};

/// From a store of its own, a runner holds one job more than there are workers, so that the pool
/// sees when a job is kept waiting. From a shared one it takes only what it can start.
int claims_at_once(const Store& store, int workers) {
  return store.is_shared() ? workers : workers + 1;
}

}  // namespace

/// One claim's way through the pool.
class JobRunner::Attempt {
 public:
  Attempt(JobRunner& runner, Claim& claim, Permits::Held right, std::stop_token stop)
      : runner_(runner), claim_(claim), right_(std::move(right)), stop_(std::move(stop)) {}

  /// Throws the store's own errors.
  void run() {
    std::optional<Failure> failure;
    bool ended_job = false;
    try {
      const std::vector<std::string> warnings = run_in_pool();
      ended_job = claim_.succeed(warnings);
    } catch (...) {
      failure = failure_of(std::current_exception());
      const bool is_stores = failure->fault == Fault::store_full && !claim_.job().caller_waits;
      if (is_stores || failure->fault == Fault::caller_left ||
          failure->fault == Fault::unavailable) {
        claim_.requeue(needs_);  // It is no fault of the job's.
        if (is_stores || !failure->cause.empty()) throw;
        return;
      }
      ended_job = claim_.fail(*failure);
    }
    if (ended_job) runner_.hooks_.ended(claim_.job(), failure);
  }

  bool found_no_worker() const { return found_no_worker_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::vector<std::string> run_in_pool() {
    const Assignment& job = claim_.job();
    std::vector<std::string> warnings;
    Task task{job.owner, job.caller_waits, needs_, [&](Slot& slot) {
                const auto input = stop_.stop_requested() ? std::nullopt : claim_.start();
                if (!input) throw Stopped(Stopped::Reason::cancelled);
                warnings = runner_.hooks_.work(claim_, *input, slot);
              }};
    if (job.terms) task.time_limit = job.terms->time_limit;
    runner_.pool_.run(task, std::bind_front(&Attempt::watch, this));
    right_.reset();  // The next claim need not wait until the store has this one's outputs.
    return warnings;
  }

  bool watch(const TaskState& state) {
    needs_ = state.needs;
    const Lane claimed_lane = claim_.job().needs.lane;
    const Seconds held = Clock::now() - claimed_;
    if (claimed_lane == Lane::quick &&
        (needs_.lane == Lane::slow || held > overdue_in_quick_lane)) {
      right_.reset();
    }
    if (!claim_.renew(state.progress)) return false;
    if (state.running) return true;
    // A job that has turned out to be long waits in the store, and frees this thread for short
    // ones.
    if (needs_.lane != claimed_lane || stop_.stop_requested()) return false;
    found_no_worker_ = runner_.store_.is_shared() && held > longest_wait_in_pool;
    return !found_no_worker_;
  }

  JobRunner& runner_;
  Claim& claim_;
  Permits::Held right_;
  const std::stop_token stop_;
  const Clock::time_point claimed_ = Clock::now();
  Needs needs_ = claim_.job().needs;
  bool found_no_worker_ = false;
};

JobRunner::JobRunner(Store& store, WorkerPool& pool, int workers, Hooks hooks)
    : store_(store),
      pool_(pool),
      hooks_(std::move(hooks)),
      rights_to_claim_{Permits(claims_at_once(store, workers)),
                       Permits(claims_at_once(store, workers))} {
  for (int i = 0; workers > 0 && i <= workers; ++i) {
    for (const Lane lane : {Lane::quick, Lane::slow}) {
      threads_.emplace_back([this, lane](const std::stop_token& stop) { serve(lane, stop); });
    }
  }
}

void JobRunner::stop_taking_jobs() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void JobRunner::serve(Lane lane, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    Permits::Held right = rights_to_claim_.at(static_cast<std::size_t>(lane)).take(stop);
    std::unique_ptr<Claim> claim;
    std::optional<Attempt> attempt;
    try {
      claim = store_.claim(lane, stop);
      if (!claim) continue;
      attempt.emplace(*this, *claim, std::move(right), stop).run();
      if (!attempt->found_no_worker()) continue;
    } catch (...) {
      hooks_.store_failed(failure_of(std::current_exception()));
    }
    sleep_unless_stopped(stop, pause_before_next_claim);
  }
}

}  // namespace lambert::server
