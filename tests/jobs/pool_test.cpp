#include <rapidcheck.h>

#include <map>

#include "server/jobs/fair_queue.h"
#include "tests/catch.h"
#include "tests/jobs/helpers.h"

namespace lambert::testing {
namespace {

using Outcome = std::future<std::optional<Fault>>;

/// A pool, and callers who each wait for a task on a thread of their own.
struct Callers {
  explicit Callers(const PoolSettings& settings = small_pool()) : pool(settings) {}

  Outcome start(const Task& task) {
    return std::async(std::launch::async, [this, task] {
      return fault_from([&] { pool.run(task, [this](const TaskState&) { return !leave; }); });
    });
  }

  /// Returns once the pool holds it.
  Outcome add(const Task& task, Lane lane = Lane::quick) {
    const auto held = [&] {
      const WorkerPool::Usage usage = pool.usage(lane);
      return usage.queued + usage.running;
    };
    const std::size_t before = held();
    Outcome outcome = start(task);
    REQUIRE(eventually([&] { return held() > before; }));
    return outcome;
  }

  Task blocker(Needs needs = {}) {
    return {"", true, needs, [this](Slot& slot) { work_until(released, slot); }};
  }

  std::optional<Fault> run_now(Needs needs = {}) {
    return start({"", true, needs, [](Slot&) {}}).get();
  }

  std::atomic<bool> released = false;
  std::atomic<bool> leave = false;
  WorkerPool pool;
};

TEST_CASE("waiting callers go before stored jobs, and owners take turns") {
  Callers callers;
  std::vector<Outcome> outcomes;
  outcomes.push_back(callers.add(callers.blocker()));
  std::string order;
  for (const std::string name : {"s1", "s2", "t1", "a1", "a2", "a3", "b1", "b2", "c1"}) {
    outcomes.push_back(callers.add(
        {name.substr(0, 1), name < "s", {}, [&order, name](Slot&) { order += name + " "; }}));
  }
  callers.released = true;
  for (Outcome& outcome : outcomes) CHECK_FALSE(outcome.get());
  CHECK(order == "a1 b1 c1 a2 b2 a3 s1 t1 s2 ");
}

TEST_CASE("no owner is served twice while another waits") {
  CHECK(rc::check([] {
    FairQueue<std::pair<int, int>> queue;
    std::map<int, int> pushed;
    for (const int owner : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 5))) {
      queue.push(std::to_string(owner), {owner, pushed[owner]++});
    }
    std::map<int, int> served;
    for (; !queue.empty(); queue.pop()) {
      const auto [owner, number] = queue.front();
      RC_ASSERT(number == served[owner]++);
      for (const auto& [other, count] : pushed) RC_ASSERT(served[other] >= std::min(count, number));
    }
    RC_ASSERT(served == pushed);
  }));
}

TEST_CASE("a full queue refuses callers, but only in its own lane") {
  PoolSettings settings = small_pool();
  settings.queue_limit = 1;
  Callers callers(settings);
  Outcome running = callers.add(callers.blocker({Lane::slow}), Lane::slow);
  Outcome queued = callers.add(callers.blocker({Lane::slow}), Lane::slow);
  CHECK(callers.run_now({Lane::slow}) == Fault::busy);
  CHECK_FALSE(callers.run_now());
  callers.released = true;
  CHECK_FALSE(running.get());
  CHECK_FALSE(queued.get());
}

TEST_CASE("a task that finds itself long starts over in the slow lane") {
  Callers callers;
  std::atomic<int> starts = 0;
  const auto work = [&](Slot& slot) {
    ++starts;
    slot.require({Lane::slow, 10});
    work_until(callers.released, slot);
  };
  Outcome outcome = callers.add({"", true, {}, work}, Lane::slow);
  CHECK_FALSE(callers.run_now());
  CHECK(callers.pool.usage(Lane::slow).memory == 10);
  callers.released = true;
  CHECK_FALSE(outcome.get());
  CHECK(starts == 2);
}

TEST_CASE("luggage survives a move to the slow lane, but not a wait") {
  const bool must_wait = GENERATE(false, true);
  Callers callers;
  Outcome ahead = must_wait ? callers.add(callers.blocker({Lane::slow}), Lane::slow) : Outcome();
  int packings = 0;
  const auto work = [&](Slot& slot) {
    if (!slot.luggage().has_value()) slot.luggage() = ++packings;
    slot.require({Lane::slow});
    work_until(callers.released, slot);
  };
  Outcome outcome = callers.add({"", true, {}, work}, Lane::slow);
  callers.released = true;
  CHECK_FALSE(outcome.get());
  if (must_wait) CHECK_FALSE(ahead.get());
  CHECK(packings == (must_wait ? 2 : 1));
}

TEST_CASE("a long task that passed for short makes way, and still finishes") {
  PoolSettings settings = small_pool();
  settings.quick_time = Seconds(0.01);
  Callers callers(settings);
  Outcome outcome = callers.add(callers.blocker());
  std::this_thread::sleep_for(std::chrono::milliseconds(120));
  CHECK(callers.pool.usage(Lane::slow).running == 0);  // Nobody needs its place yet.
  CHECK_FALSE(callers.run_now());
  CHECK(callers.pool.usage(Lane::slow).running == 1);
  callers.released = true;
  CHECK_FALSE(outcome.get());
}

TEST_CASE("running tasks never hold more than their lane's memory") {
  PoolSettings settings = small_pool();
  settings.workers = 4;
  Callers callers(settings);
  std::atomic<int> held = 0;
  std::atomic<bool> exceeded = false;
  std::vector<Outcome> outcomes;
  for (int i = 0; i < 60; ++i) {
    const int memory = 101 + i * 37 % 900;
    outcomes.push_back(
        callers.start({std::to_string(i % 3), i % 2 == 0, {}, [&, memory](Slot& slot) {
                         slot.require({Lane::quick, 101});
                         slot.require({Lane::quick, static_cast<std::uint64_t>(memory)});
                         if (held.fetch_add(memory) + memory > 1000) exceeded = true;
                         std::this_thread::sleep_for(std::chrono::milliseconds(1));
                         held -= memory;
                       }}));
  }
  for (Outcome& outcome : outcomes) CHECK_FALSE(outcome.get());
  CHECK_FALSE(exceeded);
  CHECK(callers.pool.usage(Lane::slow).memory == 0);
  CHECK(callers.run_now({Lane::quick, 1001}) == Fault::too_large);
}

TEST_CASE("the time limit counts from the start of a task's work") {
  PoolSettings settings = small_pool();
  settings.time_limit = Seconds(0.3);
  Callers callers(settings);
  Outcome first = callers.add(callers.blocker());
  Outcome second = callers.start(callers.blocker());
  Outcome third = callers.start({"", false, {}, [](Slot& slot) { slot.control().check(); }});
  CHECK(first.get() == Fault::timed_out);
  CHECK(second.get() == Fault::timed_out);
  CHECK_FALSE(third.get());
}

TEST_CASE("queued and running tasks end when their callers leave or the pool stops") {
  const bool stops = GENERATE(false, true);
  Callers callers;
  Outcome running = callers.add(callers.blocker());
  Outcome queued = callers.add(callers.blocker());
  if (stops) callers.pool.stop();
  callers.leave = !stops;
  const Fault expected = stops ? Fault::unavailable : Fault::caller_left;
  CHECK(running.get() == expected);
  CHECK(queued.get() == expected);
  CHECK(callers.pool.is_idle());
  callers.leave = false;
  CHECK(callers.run_now().has_value() == stops);
}

TEST_CASE("what a task throws reaches its caller, and the worker carries on") {
  Callers callers;
  CHECK(callers.start({"", true, {}, [](Slot&) { throw std::logic_error("x"); }}).get() ==
        Fault::internal);
  CHECK(callers.start({"", true, {}, [](Slot&) { throw std::bad_alloc(); }}).get() ==
        Fault::too_large);
  CHECK_FALSE(callers.run_now());
}

}  // namespace
}  // namespace lambert::testing
