#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <stdexcept>

namespace lambert {

/// Thrown out of any phase of a job that was cancelled or ran out of time.
class Stopped : public std::runtime_error {
 public:
  enum class Reason { cancelled, timed_out };

  explicit Stopped(Reason reason)
      : std::runtime_error(reason == Reason::cancelled ? "the job was cancelled"
                                                       : "the job ran past its time limit"),
        reason_(reason) {}

  Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

/// Lets other threads stop a job and watch its progress. Every member is thread-safe, and the const
/// ones are for the job itself.
class Control {
 public:
  using Clock = std::chrono::steady_clock;

  Control() = default;
  /// For side work, which stops with the job but counts its progress apart.
  explicit Control(const Control* job) : job_(job) {}

  void cancel() { cancelled_ = true; }
  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }

  /// Throws Stopped if the work should end. Long loops call it every few milliseconds.
  void check() const {
    if (job_ != nullptr) job_->check();
    if (cancelled_) throw Stopped(Stopped::Reason::cancelled);
    const Clock::time_point deadline = deadline_;
    if (deadline != Clock::time_point::max() && Clock::now() > deadline) {
      throw Stopped(Stopped::Reason::timed_out);
    }
  }

  /// Progress is counted in pixels: the job announces them all, and each finished tile reports.
  void expect_pixels(std::uint64_t count) const { expected_ += count; }
  void finish_pixels(std::uint64_t count) const { finished_ += count; }

  /// From 0 to 1.
  double progress() const {
    const std::uint64_t expected = expected_;
    const std::uint64_t finished = finished_;
    if (expected == 0) return 0;
    return finished >= expected ? 1 : static_cast<double>(finished) / static_cast<double>(expected);
  }

 private:
  const Control* job_ = nullptr;
  std::atomic<bool> cancelled_ = false;
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
  mutable std::atomic<std::uint64_t> expected_ = 0;
  mutable std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace lambert
