#pragma once

#include <chrono>
#include <thread>

namespace lambert::testing {

/// Whether the condition comes true. The patience is far more than it needs, even on a busy
/// machine.
template <class Condition>
bool eventually(Condition condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace lambert::testing
