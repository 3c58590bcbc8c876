#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "renderer/base/control.h"

namespace lambert {

/// Runs `task(0)` … `task(count - 1)` on the threads of the caller's oneTBB arena. Either all of
/// them run, or this throws.
void parallel_tasks(std::size_t count, const Control& control,
                    const std::function<void(std::size_t)>& task);

/// Runs `body(begin, end)` over 0 … count in pieces of `grain`, which never depend on the threads.
template <class Body>
void parallel_ranges(std::size_t count, std::size_t grain, const Control& control, Body body) {
  parallel_tasks((count + grain - 1) / grain, control, [&](std::size_t piece) {
    body(piece * grain, std::min(count, (piece + 1) * grain));
  });
}

/// Runs `body(i)` for each i in 0 … count, where one call is far too small to be a task.
template <class Body>
void parallel_each(std::size_t count, const Control& control, Body body) {
  parallel_ranges(count, 8192, control, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

}  // namespace lambert
