// Whole HTTP requests to the Z-buffer, against llvmpipe, which only draws.

#include "api/output/output.h"
#include "bench/frames/scenes.h"
#include "bench/frames/workloads.h"
#include "bench/harness/meshes.h"
#include "bench/peers/llvmpipe.h"
#include "bench/requests/whole_request.h"

namespace lambert::bench {
namespace {

void race_on_workloads(Race& race, const std::vector<Workload>& workloads) {
  if (workloads.empty()) return;
  const RunningService service;
  const Llvmpipe llvmpipe;
  for (const Workload& workload : workloads) {
    const Scene scene = without_normals(workload.scene_for(Renderer::zbuffer));
    race.add(workload.name, time_request(service, scene), llvmpipe.version(),
             llvmpipe.time_frames(scene, workload.channels));
  }
}

void race_requests(Selection& rows) {
  Race race("request");
  race_on_workloads(
      race, chosen_workloads(rows, Renderer::zbuffer,
                             {"mesh-*", "culled-70k", "held-out-terrain", "held-out-close-up"}));
  race.finish();
}

Scene orbit_of_knot(int views, int width, int height) {
  Scene scene = without_normals(mesh_on_floor(knot_mesh(70'000)));
  scene.width = width;
  scene.height = height;
  const Camera first = scene.cameras.front();
  scene.cameras.assign(views, first);
  for (int view = 0; view < views; ++view) {
    scene.cameras[view].position = transform_point(rotation({0, 1, 0}, 360.0 * view / views),
                                                   first.position.value_or(Vec3(0)));
  }
  return scene;
}

void race_on_views(Race& race, const std::string& row, const Scene& scene) {
  const Llvmpipe llvmpipe;
  race.add(row, time_request(RunningService(), scene), llvmpipe.version(),
           llvmpipe.time_frames(scene, {.color = true}));
}

/// For all but colour, llvmpipe draws depth alone, which is the least that it could do.
void race_on_outputs(Race& race, Selection& rows) {
  std::vector<Output> outputs;
  for (const Output& output : all_outputs()) {
    if (output.content == Content::report || !rows.wants(std::string(output.name))) continue;
    outputs.push_back(output);
  }
  if (outputs.empty()) return;

  const RunningService service;
  const Llvmpipe llvmpipe;
  const Scene scene = orbit_of_knot(1, 1920, 1080);
  const TimedFrame color = llvmpipe.time_frames(scene, {.color = true});
  const TimedFrame depth = llvmpipe.time_frames(scene, {.depth = true});
  for (const Output& output : outputs) {
    race.add(std::string(output.name), time_request(service, scene, output.name),
             llvmpipe.version(), output.content == Content::color ? color : depth);
  }
}

void race_other_requests(Selection& rows) {
  Race race("outputs");
  race_on_workloads(race, chosen_workloads(rows, Renderer::zbuffer, {"size-*"}));
  if (rows.wants("views-50")) race_on_views(race, "views-50", orbit_of_knot(50, 640, 480));
  if (rows.wants("thumbnails-200"))
    race_on_views(race, "thumbnails-200", orbit_of_knot(200, 128, 128));
  race_on_outputs(race, rows);
  race.finish();
}

const Topic request_topic("request", "a whole request at 1080p, against llvmpipe's bare frame",
                          race_requests);
const Topic outputs_topic("outputs", "the same for other sizes, many views and each output",
                          race_other_requests);

}  // namespace
}  // namespace lambert::bench
