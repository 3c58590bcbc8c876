#pragma once

#include <chrono>
#include <cstdlib>
#include <future>
#include <string_view>
#include <vector>

#include "tests/server/support/program.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/waiting.h"

// Load and failure, on servers that the tests start on the loopback interface. Each test has a
// short form, and a full one that LAMBERT_STRESS=full selects.

namespace lambert::testing {

using server::kibibyte;
using server::mebibyte;

inline bool is_full_form() {
  const char* const form = std::getenv("LAMBERT_STRESS");  // NOLINT(concurrency-mt-unsafe)
  return form != nullptr && std::string_view(form) == "full";
}

inline int short_or_full(int few, int many) { return is_full_form() ? many : few; }

/// The address sanitizer holds freed memory back, so there the size of a process says nothing.
#ifdef LAMBERT_SANITIZED
inline constexpr bool memory_is_measurable = false;
#else
inline constexpr bool memory_is_measurable = true;
#endif

/// Starts `work(0)` … `work(count - 1)`, each on a thread.
template <class Work>
auto start_threads(int count, Work work) {
  std::vector<std::future<decltype(work(0))>> results(count);
  for (int i = 0; i < count; ++i) results[i] = std::async(std::launch::async, work, i);
  return results;
}

template <class Work>
double seconds_taken(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace lambert::testing
