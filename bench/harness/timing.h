#pragma once

#include <algorithm>
#include <chrono>

namespace lambert::bench {

template <class Work>
double time_ms(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// How long to look for the best time: both minimums must be met, unless the patience runs out.
struct Effort {
  int runs = 3;
  double total_ms = 400;
  double patience_ms = 1500;
};

/// Enough to choose between a peer's settings.
inline constexpr Effort glance{.runs = 1, .total_ms = 60};

/// The fastest of several runs. Other programs and cold caches can only slow a run down, so this
/// is the figure that repeats best.
template <class Work>
double best_ms(Work&& work, Effort effort = {}) {
  double best = time_ms(work);
  double spent = best;
  for (int run = 1; (run < effort.runs || spent < effort.total_ms) && spent < effort.patience_ms;
       ++run) {
    const double took = time_ms(work);
    best = std::min(best, took);
    spent += took;
  }
  return best;
}

}  // namespace lambert::bench
