#include "server/jobs/worker_pool.h"

#include <sys/resource.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <condition_variable>
#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "server/base/bytes.h"
#include "server/base/refusal.h"
#include "server/jobs/fair_queue.h"
#include "server/jobs/refusals.h"

namespace lambert::server {
namespace {

constexpr std::chrono::milliseconds watch_interval{50};

/// Unwinds a task that is to start over. It is no std::exception, so nothing on its way catches it.
struct Postponed {};

/// oneTBB's priorities move only its own threads, so a slow worker gives way through the kernel.
void lower_this_threads_priority() {
  const id_t thread = gettid();
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + 10);
}

}  // namespace

/// A task's way through the pool. It lives on the stack of the thread that waits for it.
struct WorkerPool::Ticket : Slot {
  enum class Stage { queued, running, done };

  Ticket(WorkerPool& its_pool, const Task& its_task)
      : pool(its_pool), task(its_task), needs(its_pool.place(its_task.needs)) {}

  Control& control() override { return *attempt; }
  void require(Needs more) override { pool.grow(*this, more); }
  std::any& luggage() override { return carried; }
  Seconds time_waited() const override { return waited; }

  Seconds time_limit() const { return task.time_limit.value_or(pool.settings_.time_limit); }

  /// What the work threw, if anything.
  std::exception_ptr try_work() {
    try {
      task.work(*this);
      return nullptr;
    } catch (const Stopped& stopped) {
      if (stopped.reason() == Stopped::Reason::cancelled) return std::current_exception();
      return std::make_exception_ptr(past_time_limit(time_limit()));
    } catch (...) {
      return std::current_exception();
    }
  }

  void finish(const std::exception_ptr& failure) {
    error = failure;
    stage = Stage::done;
    finished.notify_one();
  }

  WorkerPool& pool;
  const Task& task;
  Needs needs;
  std::optional<Needs> restart_with;
  Stage stage = Stage::queued;
  std::unique_ptr<Control> attempt;
  Control::Clock::time_point stage_began;
  Seconds waited{};
  std::any carried;
  std::exception_ptr error;  ///< Before it is done: why it was cancelled.
  std::condition_variable finished;
};

struct WorkerPool::Worker {
  Ticket* ticket = nullptr;
  std::condition_variable wake;
  std::jthread thread;
};

/// One lane's workers, queues and memory.
struct WorkerPool::Crew {
  FairQueue<Ticket*>& queue_of(const Task& task) { return task.caller_waits ? callers : stored; }
  FairQueue<Ticket*>& next_queue() { return callers.empty() ? stored : callers; }

  FairQueue<Ticket*> callers;
  FairQueue<Ticket*> stored;
  std::uint64_t memory_limit = 0;
  std::uint64_t memory_used = 0;
  std::vector<Worker*> idle;  ///< A stack: the worker that rested least has the warmest caches.
  std::list<Worker> workers;
};

WorkerPool::WorkerPool(const PoolSettings& settings)
    : settings_(settings), crews_{std::make_unique<Crew>(), std::make_unique<Crew>()} {
  crew(Lane::quick).memory_limit = settings.quick_memory;
  crew(Lane::slow).memory_limit = settings.slow_memory;
  for (const Lane lane : {Lane::quick, Lane::slow}) {
    for (int i = 0; i < settings.workers; ++i) {
      Worker& worker = crew(lane).workers.emplace_back();
      crew(lane).idle.push_back(&worker);
      worker.thread = std::jthread([this, &worker, lane] { serve(worker, lane); });
    }
  }
  supervisor_ = every(watch_interval, [this] { evict_overdue(); });
}

WorkerPool::~WorkerPool() { stop(); }

Needs WorkerPool::place(Needs needs) const {
  if (needs.memory > settings_.slow_memory) {
    throw Refusal(Fault::too_large, "the job needs about " + size_text(needs.memory) +
                                        " of memory, and this server gives a job at most " +
                                        size_text(settings_.slow_memory));
  }
  if (needs.memory > settings_.quick_memory) needs.lane = Lane::slow;
  return needs;
}

void WorkerPool::run(const Task& task, const Watcher& watch) {
  Ticket ticket(*this, task);
  const auto is_done = [&] { return ticket.stage == Ticket::Stage::done; };

  std::unique_lock lock(mutex_);
  enqueue(ticket);
  while (!ticket.finished.wait_for(lock, watch_interval, is_done)) {
    const bool running = ticket.stage == Ticket::Stage::running;
    const TaskState state{ticket.needs, running, running ? ticket.attempt->progress() : 0};
    lock.unlock();
    std::exception_ptr reason;
    try {
      if (!watch(state)) reason = std::make_exception_ptr(Stopped(Stopped::Reason::cancelled));
    } catch (...) {
      reason = std::current_exception();  // The ticket must stay until its worker lets go of it.
    }
    lock.lock();
    if (reason) cancel(ticket, reason);
  }
  lock.unlock();
  if (ticket.error) std::rethrow_exception(ticket.error);
}

void WorkerPool::stop() {
  const std::scoped_lock lock(mutex_);
  stopped_ = true;
  const auto reason = [] { return std::make_exception_ptr(server_is_stopping()); };
  for (const auto& each : crews_) {
    while (!each->next_queue().empty()) cancel(*each->next_queue().front(), reason());
    for (Worker& worker : each->workers) {
      if (worker.ticket != nullptr) cancel(*worker.ticket, reason());
      worker.wake.notify_one();
    }
  }
}

WorkerPool::Usage WorkerPool::usage(Lane lane) const {
  const std::scoped_lock lock(mutex_);
  const Crew& its = crew(lane);
  return {its.callers.size() + its.stored.size(), its.workers.size() - its.idle.size(),
          its.memory_used};
}

bool WorkerPool::is_idle() const {
  // Tasks move from the quick lane to the slow one, so in this order none is missed.
  return usage(Lane::quick).running == 0 && usage(Lane::slow).running == 0;
}

void WorkerPool::serve(Worker& worker, Lane lane) {
  using Priority = tbb::task_arena::priority;
  tbb::task_arena arena(settings_.threads, 1,
                        lane == Lane::slow ? Priority::low : Priority::normal);
  if (lane == Lane::slow) lower_this_threads_priority();

  std::unique_lock lock(mutex_);
  while (true) {
    worker.wake.wait(lock, [&] { return worker.ticket != nullptr || stopped_; });
    if (worker.ticket == nullptr) return;
    Ticket& ticket = *worker.ticket;
    lock.unlock();
    const std::exception_ptr error = arena.execute([&] { return ticket.try_work(); });
    lock.lock();

    worker.ticket = nullptr;
    crew(lane).idle.push_back(&worker);
    crew(lane).memory_used -= ticket.needs.memory;
    settle(ticket, error);
    dispatch(crew(lane));
  }
}

void WorkerPool::grow(Ticket& ticket, Needs needs) {
  const std::scoped_lock lock(mutex_);
  needs =
      place({std::max(needs.lane, ticket.needs.lane), std::max(needs.memory, ticket.needs.memory)});
  Crew& its = crew(ticket.needs.lane);
  const std::uint64_t extra = needs.memory - ticket.needs.memory;
  if (needs.lane != ticket.needs.lane || its.memory_used + extra > its.memory_limit) {
    // To wait here, with memory in hand, could deadlock with another task that does the same.
    ticket.restart_with = needs;
    throw Postponed();
  }
  its.memory_used += extra;
  ticket.needs = needs;
}

void WorkerPool::evict_overdue() {
  const std::scoped_lock lock(mutex_);
  Crew& quick = crew(Lane::quick);
  if (quick.next_queue().empty()) return;
  for (const Worker& worker : quick.workers) {
    Ticket* const ticket = worker.ticket;
    if (ticket == nullptr || ticket->restart_with) continue;
    if (Control::Clock::now() - ticket->stage_began < settings_.quick_time) continue;
    ticket->restart_with = Needs{Lane::slow, ticket->needs.memory};
    ticket->attempt->cancel();
  }
}

void WorkerPool::enqueue(Ticket& ticket) {
  if (stopped_) {
    ticket.finish(std::make_exception_ptr(server_is_stopping()));
    return;
  }
  Crew& its = crew(ticket.needs.lane);
  ticket.stage = Ticket::Stage::queued;
  ticket.stage_began = Control::Clock::now();
  its.queue_of(ticket.task).push(ticket.task.owner, &ticket);
  dispatch(its);
  if (ticket.stage == Ticket::Stage::queued && its.callers.size() > settings_.queue_limit) {
    cancel(ticket, std::make_exception_ptr(queue_is_full()));
  }
}

void WorkerPool::dispatch(Crew& from) const {
  while (!stopped_ && !from.idle.empty() && !from.next_queue().empty()) {
    Ticket& ticket = *from.next_queue().front();
    // Those behind wait too, or a large task might never get its turn.
    if (from.memory_used + ticket.needs.memory > from.memory_limit) return;
    from.next_queue().pop();
    from.memory_used += ticket.needs.memory;

    ticket.stage = Ticket::Stage::running;
    const Control::Clock::time_point now = Control::Clock::now();
    ticket.waited += now - std::exchange(ticket.stage_began, now);
    ticket.attempt = std::make_unique<Control>();
    ticket.attempt->set_deadline(now +
                                 std::chrono::ceil<Control::Clock::duration>(ticket.time_limit()));

    Worker& worker = *from.idle.back();
    from.idle.pop_back();
    worker.ticket = &ticket;
    worker.wake.notify_one();
  }
}

void WorkerPool::settle(Ticket& ticket, const std::exception_ptr& error) {
  if (!error || ticket.error || !ticket.restart_with) {
    ticket.finish(error && ticket.error ? ticket.error : error);
    return;
  }
  ticket.needs = *ticket.restart_with;
  ticket.restart_with.reset();
  enqueue(ticket);
  if (ticket.stage == Ticket::Stage::queued) ticket.carried.reset();
}

void WorkerPool::cancel(Ticket& ticket, const std::exception_ptr& reason) {
  if (ticket.stage == Ticket::Stage::running && !ticket.error) {
    ticket.error = reason;
    ticket.attempt->cancel();
  } else if (ticket.stage == Ticket::Stage::queued) {
    Crew& its = crew(ticket.needs.lane);
    its.queue_of(ticket.task).remove(&ticket);
    ticket.finish(reason);
    dispatch(its);
  }
}

}  // namespace lambert::server
