#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "server/base/ticker.h"

namespace lambert::server {

/// The threads that wait for jobs to end.
class JobWatchers {
 public:
  /// Make it before looking at the job, so that an end just after the look is not missed.
  class Watch {
   public:
    Watch(JobWatchers& all, const std::string& id) : all_(all) {
      const std::scoped_lock lock(all.mutex_);
      entry_ = all.watches_.emplace(id, this);
    }
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() {
      const std::scoped_lock lock(all_.mutex_);
      all_.watches_.erase(entry_);
    }

    /// Whether it was woken.
    bool wait(Seconds time) {
      std::unique_lock lock(all_.mutex_);
      return woken_.wait_for(lock, time, [&] { return std::exchange(is_woken_, false); });
    }

   private:
    friend class JobWatchers;

    void wake() {
      is_woken_ = true;
      woken_.notify_one();
    }

    JobWatchers& all_;
    std::multimap<std::string, Watch*>::iterator entry_;
    std::condition_variable woken_;
    bool is_woken_ = false;
  };

  void wake(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    for (auto [each, end] = watches_.equal_range(id); each != end; ++each) each->second->wake();
  }

  void wake_all() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, watch] : watches_) watch->wake();
  }

 private:
  std::mutex mutex_;
  std::multimap<std::string, Watch*> watches_;
};

}  // namespace lambert::server
