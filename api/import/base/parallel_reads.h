#pragma once

#include <atomic>
#include <exception>
#include <vector>

#include "api/error.h"
#include "renderer/base/parallel.h"

namespace lambert::importer {

/// Like parallel_tasks, but of several InputErrors it throws the lowest task's, so that a file's
/// message does not depend on the threads.
template <class Task>
void parallel_reads(std::size_t count, const Control& control, Task task) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> failed_task = count;
  parallel_tasks(count, control, [&](std::size_t i) {
    try {
      if (i < failed_task) task(i);
    } catch (const InputError&) {
      errors[i] = std::current_exception();
      failed_task = i;
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace lambert::importer
