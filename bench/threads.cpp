#include <oneapi/tbb/task_arena.h>

#include "bench/frames/our_frame.h"
#include "bench/frames/workloads.h"

namespace lambert::bench {
namespace {

void compare_thread_counts(Selection& rows) {
  Race race("threads", {.levels = 0, .share = 1e-9});
  for (const Renderer renderer : {Renderer::zbuffer, Renderer::raytrace}) {
    const std::string prefix = renderer == Renderer::zbuffer ? "zbuffer-" : "raytrace-";
    Selection typical({"mesh-5k", "mesh-1m", "objects-10k", "held-out-terrain"});
    for (const Workload& workload : chosen_workloads(typical, renderer)) {
      if (!rows.wants(prefix + workload.name)) continue;
      const Scene scene = workload.scene_for(renderer);
      const PreparedScene prepared(scene, Control());
      const auto on_threads = [&](int count) {
        return tbb::task_arena(count).execute(
            [&] { return time_frame(prepared, scene.cameras.front(), workload.channels); });
      };
      race.add(prefix + workload.name, on_threads(2), "one thread", on_threads(1));
    }
  }
  race.finish();
}

const Topic threads_topic("threads", "a frame on two threads, against one", compare_thread_counts);

}  // namespace
}  // namespace lambert::bench
