#pragma once

#include <any>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "renderer/base/control.h"
#include "server/base/ticker.h"
#include "server/jobs/needs.h"

namespace lambert::server {

/// What a task holds while it runs.
class Slot {
 public:
  virtual ~Slot() = default;

  virtual Control& control() = 0;
  /// Says that the task needs this much in all. If that cannot be had here and now, it throws, and
  /// the task starts over once it can.
  virtual void require(Needs needs) = 0;
  /// What a task leaves here is still here when it starts over, unless it had to wait in between:
  /// a task that waits may hold no memory.
  virtual std::any& luggage() = 0;
  /// In queues, so far.
  virtual Seconds time_waited() const = 0;
};

struct Task {
  std::string owner;         ///< Owners take turns.
  bool caller_waits = true;  ///< Such tasks go before the others.
  Needs needs{};             ///< As far as they are known.
  /// Runs on a worker, in a oneTBB arena that it has to itself. It may be stopped and called again.
  std::function<void(Slot&)> work;
  std::optional<Seconds> time_limit{};  ///< Instead of the pool's.
};

struct TaskState {
  Needs needs;
  bool running = false;
  double progress = 0;
};

/// Called some twenty times a second on the thread that waits for a task. False cancels the task.
using Watcher = std::function<bool(const TaskState&)>;

struct PoolSettings {
  int workers = 1;                 ///< In each lane.
  int threads = 1;                 ///< That one task may use.
  std::size_t queue_limit = 1000;  ///< Of waiting callers, in each lane.
  std::uint64_t quick_memory = 0;
  std::uint64_t slow_memory = 0;
  Seconds time_limit{300};
  /// A task that is still in the quick lane after this long makes way for any that waits there.
  Seconds quick_time{1};
};

/// Runs tasks on a fixed number of threads, within a memory budget and a time limit.
///
/// The cost of a job is known only once it has been read, so most start in the quick lane and those
/// that turn out long move to the slow one, whose threads yield the processors to the quick lane's.
class WorkerPool {
 public:
  struct Usage {
    std::size_t queued = 0;
    std::size_t running = 0;
    std::uint64_t memory = 0;
  };

  explicit WorkerPool(const PoolSettings& settings);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// Returns when the task has run, or throws what it threw. Throws Stopped if it was cancelled,
  /// and Refusal if it is too large or too slow, the queue is full, or the pool has stopped.
  void run(const Task& task, const Watcher& watch);

  /// The lane that can hold that much memory. Throws Refusal if neither can.
  Needs place(Needs needs) const;

  /// Ends the tasks that are queued or running, and refuses all later ones.
  void stop();

  Usage usage(Lane lane) const;
  bool is_idle() const;

 private:
  struct Ticket;
  struct Worker;
  struct Crew;

  Crew& crew(Lane lane) const { return *crews_[static_cast<std::size_t>(lane)]; }

  void serve(Worker& worker, Lane lane);
  void grow(Ticket& ticket, Needs needs);
  void evict_overdue();

  // These expect the mutex to be held.
  void enqueue(Ticket& ticket);
  void dispatch(Crew& from) const;
  void settle(Ticket& ticket, const std::exception_ptr& error);
  void cancel(Ticket& ticket, const std::exception_ptr& reason);

  const PoolSettings settings_;
  mutable std::mutex mutex_;
  bool stopped_ = false;
  std::array<std::unique_ptr<Crew>, 2> crews_;
  std::jthread supervisor_;
};

}  // namespace lambert::server
