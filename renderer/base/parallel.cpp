#include "renderer/base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

namespace lambert {

void parallel_tasks(std::size_t count, const Control& control,
                    const std::function<void(std::size_t)>& task) {
  const auto checked_task = [&](std::size_t index) {
    control.check();
    task(index);
  };
  if (count == 1) {
    checked_task(0);
    return;
  }
  // A loop that inherited its parent's cancellation would return with its work undone.
  tbb::task_group_context isolated(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, checked_task, tbb::simple_partitioner(), isolated);
}

}  // namespace lambert
