#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace lambert::server {

/// A number of bytes that many threads draw on through Reservations.
class Budget {
 public:
  explicit Budget(std::uint64_t limit) : limit_(limit) {}

  std::uint64_t limit() const { return limit_; }
  std::uint64_t used() const { return used_; }

 private:
  friend class Reservation;

  const std::uint64_t limit_;
  std::atomic<std::uint64_t> used_ = 0;
};

/// A share of a Budget, which goes back when this is destroyed.
class Reservation {
 public:
  explicit Reservation(Budget& budget) : budget_(&budget) {}
  Reservation(Reservation&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  Reservation& operator=(Reservation&&) = delete;
  ~Reservation() { release(); }

  [[nodiscard]] bool try_grow(std::uint64_t bytes) {
    std::uint64_t used = budget_->used_;
    do {
      if (bytes > budget_->limit_ - used) return false;
    } while (!budget_->used_.compare_exchange_weak(used, used + bytes));
    bytes_ += bytes;
    return true;
  }

  void release() { budget_->used_ -= std::exchange(bytes_, 0); }

 private:
  Budget* budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace lambert::server
