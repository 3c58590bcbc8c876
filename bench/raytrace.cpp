// Embree takes the place of Lambert's trees, so the camera, the rays and the shading are the same
// code on both sides.

#include "bench/frames/our_frame.h"
#include "bench/frames/scenes.h"
#include "bench/frames/workloads.h"
#include "bench/harness/meshes.h"
#include "bench/peers/embree_intersector.h"
#include "renderer/frame/render_view.h"
#include "renderer/radiosity/radiosity.h"
#include "renderer/trace/ray_tracer.h"
#include "renderer/trace/world_trees.h"

namespace lambert::bench {
namespace {

using Work = std::function<void(const Intersector&)>;

constexpr EmbreeModes usual_modes{EmbreeMode::coherent_packets, EmbreeMode::coherent_packets,
                                  EmbreeMode::packets};

/// Embree at its fastest for some work: it tries each of its modes for each of `kinds`, and both
/// its best tree and its usual one. Every trial counts towards the best time.
double best_embree_ms(const EmbreeScene& usual_tree, const EmbreeScene& best_tree,
                      std::span<const RayKind> kinds, const Work& work) {
  struct Setting {
    const EmbreeScene* tree;
    EmbreeModes modes;
  };
  Setting best{&best_tree, usual_modes};
  double best_time = infinity;
  const auto attempt = [&](Setting setting, Effort effort) {
    const EmbreeIntersector embree(*setting.tree, setting.modes);
    const double time = best_ms([&] { work(embree); }, effort);
    if (time < best_time) std::tie(best, best_time) = std::pair(setting, time);
  };

  attempt(best, glance);
  for (const RayKind kind : kinds) {
    const auto index = static_cast<std::size_t>(kind);
    for (const EmbreeMode mode :
         {EmbreeMode::coherent_packets, EmbreeMode::packets, EmbreeMode::single_rays}) {
      Setting trial = best;
      trial.modes.at(index) = mode;
      if (mode != usual_modes.at(index)) attempt(trial, glance);
    }
  }
  attempt({&usual_tree, best.modes}, glance);
  attempt(best, {.patience_ms = 600});
  return best_time;
}

Frame trace_frame(const World& world, const Intersector& intersector, const Channels& channels) {
  const Control control;
  return render_view(world, ray_tracer(intersector), world.scene().cameras.front(), channels,
                     control);
}

void race_on_frame(Race& race, const Workload& workload) {
  const Scene scene = workload.scene_for(Renderer::raytrace);
  const TimedFrame ours = time_frame(scene, workload.channels);
  std::vector kinds{RayKind::camera};
  if (ours.frame.rays.shadow > 0) kinds.push_back(RayKind::shadow);
  if (ours.frame.rays.reflection > 0) kinds.push_back(RayKind::bounce);

  const EmbreeDevice device;
  const World world(scene, Control());
  TimedFrame theirs;
  theirs.ms = best_embree_ms({device, world, RTC_BUILD_QUALITY_MEDIUM},
                             {device, world, RTC_BUILD_QUALITY_HIGH}, kinds,
                             [&](const Intersector& embree) {
                               theirs.frame = {};
                               theirs.frame = trace_frame(world, embree, workload.channels);
                             });
  race.add(workload.name, ours, EmbreeDevice::version(), theirs);
}

/// Times the solving, in which the rays scatter, and checks a picture of the solution.
void race_on_radiosity(Race& race, const std::string& row, Scene scene) {
  scene.renderer = Renderer::radiosity;
  scene.radiosity.patches = 2000;
  scene.width = 480;
  scene.height = 270;
  const Control control;
  const World world(scene, control);
  const Camera& camera = scene.cameras.front();
  const Lighting lighting(world, resolve_camera(camera, scene, world.layout().extent));
  const auto solve = [&](const Intersector& intersector) {
    return Solution(world, intersector, lighting, control, [](const Solution&) {});
  };
  const auto picture = [&](const Intersector& intersector) {
    return render_view(world, radiosity(intersector, solve(intersector)), camera, {.color = true},
                       control);
  };

  const WorldTrees trees(world, control);
  const TimedFrame ours{picture(trees), best_ms([&] { solve(trees); })};
  const EmbreeDevice device;
  const EmbreeScene best_tree(device, world, RTC_BUILD_QUALITY_HIGH);
  race.add(row, ours, EmbreeDevice::version(),
           {picture(EmbreeIntersector(best_tree, usual_modes)),
            best_embree_ms({device, world, RTC_BUILD_QUALITY_MEDIUM}, best_tree,
                           std::array{RayKind::bounce, RayKind::shadow}, solve)});
}

void race_coherent_rays(Selection& rows) {
  Race race("raytrace");
  for (const Workload& workload : chosen_workloads(rows, Renderer::raytrace, {"!(bounce-*)"})) {
    race_on_frame(race, workload);
  }
  race.finish();
}

void race_scattered_rays(Selection& rows) {
  Race race("scattered");
  for (const Workload& workload : chosen_workloads(rows, Renderer::raytrace, {"bounce-*"})) {
    race_on_frame(race, workload);
  }
  const auto offer = [&](const std::string& row, Scene (*make_scene)()) {
    if (rows.wants(row)) race_on_radiosity(race, row, make_scene());
  };
  offer("radiosity-mesh-70k", [] { return mesh_on_floor(knot_mesh(70'000)); });
  offer("radiosity-interior", hall);
  offer("radiosity-held-out-terrain", terrain);
  race.finish();
}

void race_embree_builder(Selection& rows) {
  Race race("trees");
  // A model keeps its tree, so instances would be timed with theirs already built.
  for (const Workload& workload :
       chosen_workloads(rows, Renderer::raytrace,
                        {"mesh-*", "huge-*", "interior", "slivers", "objects-*", "spheres-*",
                         "held-out-terrain", "held-out-foliage"})) {
    const EmbreeDevice device;
    const Control control;
    const World world(workload.scene_for(Renderer::raytrace), control);
    const auto ours = [&] { return WorldTrees(world, control); };
    const auto theirs = [&] { return EmbreeScene(device, world, RTC_BUILD_QUALITY_MEDIUM); };
    race.add(workload.name, {trace_frame(world, ours(), workload.channels), best_ms(ours)},
             EmbreeDevice::version(),
             {trace_frame(world, EmbreeIntersector(theirs(), usual_modes), workload.channels),
              best_ms(theirs)});
  }
  race.finish();
}

const Topic raytrace_topic("raytrace", "camera and shadow rays, against Embree",
                           race_coherent_rays);
const Topic scattered_topic("scattered", "bounces and radiosity's rays, against Embree",
                            race_scattered_rays);
const Topic trees_topic("trees", "building the ray tracer's tree, against Embree",
                        race_embree_builder);

}  // namespace
}  // namespace lambert::bench
