#include "server/jobs/job_runner.h"

namespace lambert::server {
namespace {

constexpr Seconds pause_after_store_failure{1};

}  // namespace

JobRunner::JobRunner(Store& store, WorkerPool& pool, int workers, Hooks hooks)
    : store_(store), pool_(pool), hooks_(std::move(hooks)) {
  // One more than there are workers, so that the pool sees when a job is kept waiting.
  for (int i = 0; i <= workers; ++i) {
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
    std::unique_ptr<Claim> claim;
    try {
      claim = store_.claim(lane, stop);
      if (claim) run(*claim, stop);
    } catch (...) {
      hooks_.store_failed(failure_of(std::current_exception()));
      sleep_unless_stopped(stop, pause_after_store_failure);
    }
  }
}

void JobRunner::run(Claim& claim, const std::stop_token& stop) {
  std::vector<std::string> warnings;
  const auto work = [&](Slot& slot) {
    const auto input = stop.stop_requested() ? std::nullopt : claim.start();
    if (!input) throw Stopped(Stopped::Reason::cancelled);
    warnings = hooks_.work(claim, *input, slot);
  };
  Needs needs = claim.needs();
  const auto watch = [&](const TaskState& state) {
    needs = state.needs;
    // A job that has turned out to be long waits in the store, and frees this thread for short
    // ones.
    const bool belongs_in_store = needs.lane != claim.needs().lane || stop.stop_requested();
    return claim.renew(state.progress) && (state.running || !belongs_in_store);
  };

  std::optional<Failure> failure;
  try {
    pool_.run({claim.owner(), false, needs, work}, watch);
  } catch (...) {
    failure = failure_of(std::current_exception());
    if (failure->fault == Fault::caller_left || failure->fault == Fault::stopping) {
      claim.requeue(needs);
      return;
    }
    if (failure->fault == Fault::store_full) {  // No fault of the job's: it waits for room.
      claim.requeue(needs);
      throw;
    }
  }
  failure ? claim.fail(*failure) : claim.succeed(warnings);
  hooks_.ended(claim.id(), failure);
}

}  // namespace lambert::server
