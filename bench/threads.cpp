#include <oneapi/tbb/task_arena.h>

#include "bench/frames/our_frame.h"
#include "bench/frames/workloads.h"

namespace lambert::bench {
namespace {

void add_row(Table& table, const std::string& row, const Scene& scene, const Channels& channels) {
  const auto on_threads = [&](int count) {
    return tbb::task_arena(count).execute([&] { return time_frame(scene, channels); });
  };
  const TimedFrame one = on_threads(1);
  const TimedFrame two = on_threads(2);
  check(one.frame.color == two.frame.color && one.frame.depth == two.frame.depth,
        row + ": the picture depends on the threads");
  table.add({row, figure(one.ms), figure(two.ms), ratio(one.ms, two.ms)});
}

void compare_thread_counts(Selection& rows) {
  Table table("Two threads against one", {"scene", "one, ms", "two, ms", "ratio"});
  for (const Renderer renderer : {Renderer::zbuffer, Renderer::raytrace}) {
    const std::string prefix = renderer == Renderer::zbuffer ? "zbuffer-" : "raytrace-";
    Selection typical({"mesh-*", "interior", "objects-10k", "bounce-glass"});
    for (const Workload& workload : chosen_workloads(typical, renderer)) {
      const std::string row = prefix + workload.name;
      if (rows.wants(row)) add_row(table, row, workload.scene_for(renderer), workload.channels);
    }
  }
}

const Topic threads_topic("threads", "a frame on two threads, against one", compare_thread_counts);

}  // namespace
}  // namespace lambert::bench
