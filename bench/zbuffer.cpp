#include "bench/frames/our_frame.h"
#include "bench/frames/workloads.h"
#include "bench/peers/llvmpipe.h"

namespace lambert::bench {
namespace {

void race_llvmpipe(Selection& rows) {
  const std::vector<Workload> workloads = chosen_workloads(rows, Renderer::zbuffer);
  if (workloads.empty()) return;

  const Llvmpipe llvmpipe;
  Race race("Z-buffer against " + llvmpipe.version(), "llvmpipe");
  for (const Workload& workload : workloads) {
    const Scene scene = workload.scene_for(Renderer::zbuffer);
    const TimedFrame ours = time_frame(scene, workload.channels);
    race.add(workload.name, ours, llvmpipe.time_frame(scene, ours.frame.view, workload.channels));
  }
  race.finish();
}

const Topic zbuffer_topic("zbuffer", "a Z-buffer frame, against Mesa's llvmpipe", race_llvmpipe);

}  // namespace
}  // namespace lambert::bench
