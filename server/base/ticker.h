#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace lambert::server {

using Seconds = std::chrono::duration<double>;

/// Returns false, and early, if it is asked to stop.
inline bool sleep_unless_stopped(const std::stop_token& stop, Seconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, time,
                                                 [&] { return stop.stop_requested(); });
}

/// A thread that calls `chore` at intervals until it is destroyed.
template <class Chore>
std::jthread every(Seconds interval, Chore chore) {
  return std::jthread([interval, chore = std::move(chore)](const std::stop_token& stop) mutable {
    while (sleep_unless_stopped(stop, interval)) chore();
  });
}

}  // namespace lambert::server
