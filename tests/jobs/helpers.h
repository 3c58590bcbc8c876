#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <thread>

#include "server/base/failure.h"
#include "server/jobs/store.h"
#include "server/jobs/worker_pool.h"
#include "tests/server/support/waiting.h"

namespace lambert::testing {

using namespace lambert::server;

/// What a caller would be told, or nothing if all goes well.
template <class Action>
std::optional<Fault> fault_from(Action action) {
  try {
    action();
    return std::nullopt;
  } catch (...) {
    return failure_of(std::current_exception()).fault;
  }
}

/// Works until `done`, or until it is stopped.
inline void work_until(const std::atomic<bool>& done, Slot& slot) {
  while (!done) {
    slot.control().check();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

inline PoolSettings small_pool() {
  return {.quick_memory = 100, .slow_memory = 1000, .quick_time = Seconds(1000)};
}

inline NewJob job_of(const std::string& owner, std::string_view input = "scene") {
  return {.owner = owner, .input = {{"input", input}}};
}

}  // namespace lambert::testing
