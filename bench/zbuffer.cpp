#include "bench/frames/our_frame.h"
#include "bench/frames/workloads.h"
#include "bench/peers/llvmpipe.h"

namespace lambert::bench {
namespace {

void race_llvmpipe(Selection& rows) {
  const std::vector<Workload> workloads = chosen_workloads(rows, Renderer::zbuffer);
  if (workloads.empty()) return;

  const Llvmpipe llvmpipe;
  Race race("zbuffer");
  for (const Workload& workload : workloads) {
    const Scene scene = workload.scene_for(Renderer::zbuffer);
    const TimedFrame ours = time_frame(scene, workload.channels);
    race.add(workload.name, ours, llvmpipe.version(),
             llvmpipe.time_frames(scene, workload.channels));
  }
  race.finish();
}

const Topic zbuffer_topic("zbuffer", "a Z-buffer frame, against Mesa's llvmpipe", race_llvmpipe);

}  // namespace
}  // namespace lambert::bench
