#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>

#include "server/base/ticker.h"

namespace lambert::server {

/// Lets only so many threads do a thing at once.
class Permits {
  struct GiveBack {
    void operator()(Permits* permits) const {
      const std::scoped_lock lock(permits->mutex_);
      ++permits->free_;
      permits->freed_.notify_one();
    }
  };

 public:
  /// The permit goes back when this is reset or destroyed. It is null if none was had.
  using Held = std::unique_ptr<Permits, GiveBack>;

  explicit Permits(int count) : free_(count) {}

  Held take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    return hand_out(freed_.wait(lock, stop, [&] { return free_ > 0; }));
  }

  Held take(Seconds patience) {
    std::unique_lock lock(mutex_);
    return hand_out(freed_.wait_for(lock, patience, [&] { return free_ > 0; }));
  }

 private:
  Held hand_out(bool is_free) {
    if (!is_free) return nullptr;
    --free_;
    return Held(this);
  }

  std::mutex mutex_;
  std::condition_variable_any freed_;
  int free_;
};

}  // namespace lambert::server
