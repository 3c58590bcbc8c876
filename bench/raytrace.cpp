#include "bench/frames/our_frame.h"
#include "bench/frames/workloads.h"
#include "bench/peers/embree_intersector.h"
#include "renderer/frame/render_view.h"
#include "renderer/trace/ray_tracer.h"
#include "renderer/trace/world_trees.h"

namespace lambert::bench {
namespace {

constexpr Effort glance{.runs = 1, .total_ms = 60};
constexpr EmbreeModes usual_modes{EmbreeMode::coherent_packets, EmbreeMode::coherent_packets,
                                  EmbreeMode::packets};

Frame trace_frame(const World& world, const Intersector& intersector, const Channels& channels) {
  const Control control;
  return render_view(world, ray_tracer(intersector), world.scene().cameras.front(), channels,
                     control);
}

double trace_ms(const World& world, const Intersector& intersector, const Channels& channels,
                Effort effort) {
  return best_ms([&] { trace_frame(world, intersector, channels); }, effort);
}

/// Tries each of Embree's modes for each kind of ray that the frame has.
EmbreeModes fastest_modes(const World& world, const EmbreeScene& scene, const Channels& channels) {
  EmbreeModes best = usual_modes;
  const RayCounts rays = trace_frame(world, EmbreeIntersector(scene, best), channels).rays;
  const std::array counts{rays.primary, rays.shadow, rays.reflection + rays.refraction};
  double best_time = trace_ms(world, EmbreeIntersector(scene, best), channels, glance);
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    for (const EmbreeMode mode :
         {EmbreeMode::coherent_packets, EmbreeMode::packets, EmbreeMode::single_rays}) {
      if (counts.at(kind) == 0 || mode == usual_modes.at(kind)) continue;
      EmbreeModes trial = best;
      trial.at(kind) = mode;
      const double time = trace_ms(world, EmbreeIntersector(scene, trial), channels, glance);
      if (time < best_time) std::tie(best, best_time) = std::pair(trial, time);
    }
  }
  return best;
}

/// In its fastest modes, and with the faster of its usual tree and its best one.
TimedFrame time_embree(const EmbreeDevice& device, const World& world, const Channels& channels) {
  const EmbreeScene usual_tree(device, world, RTC_BUILD_QUALITY_MEDIUM);
  const EmbreeScene best_tree(device, world, RTC_BUILD_QUALITY_HIGH);
  const EmbreeModes modes = fastest_modes(world, best_tree, channels);
  const EmbreeIntersector usual(usual_tree, modes);
  const EmbreeIntersector best(best_tree, modes);
  return {trace_frame(world, usual, channels),
          std::min(trace_ms(world, usual, channels, {}), trace_ms(world, best, channels, {}))};
}

void race_embree(Selection& rows) {
  const std::vector<Workload> workloads = chosen_workloads(rows, Renderer::raytrace);
  if (workloads.empty()) return;

  const EmbreeDevice device;
  Race race("Ray tracer against " + EmbreeDevice::version() + ", " +
                std::to_string(device.packet_width()) + "-ray packets, under the same shading",
            "Embree");
  for (const Workload& workload : workloads) {
    const Scene scene = workload.scene_for(Renderer::raytrace);
    const TimedFrame ours = time_frame(scene, workload.channels);
    race.add(workload.name, ours, time_embree(device, World(scene, Control()), workload.channels));
  }
  race.finish();
}

void race_embree_builder(Selection& rows) {
  // A model keeps its tree, so instances would be timed with theirs already built.
  Selection distinct({"mesh-*", "huge-*", "interior", "slivers", "objects-*", "spheres-*",
                      "held-out-terrain", "held-out-foliage"});
  std::vector<Workload> workloads = chosen_workloads(distinct, Renderer::raytrace);
  std::erase_if(workloads, [&](const Workload& workload) { return !rows.wants(workload.name); });
  if (workloads.empty()) return;

  const EmbreeDevice device;
  const Control control;
  Race race("Building a tree, against " + EmbreeDevice::version() + " at its usual quality",
            "Embree");
  for (const Workload& workload : workloads) {
    const World world(workload.scene_for(Renderer::raytrace), control);
    const auto ours = [&] { return WorldTrees(world, control); };
    const auto theirs = [&] { return EmbreeScene(device, world, RTC_BUILD_QUALITY_MEDIUM); };
    race.add(workload.name, {trace_frame(world, ours(), workload.channels), best_ms(ours)},
             {trace_frame(world, EmbreeIntersector(theirs(), usual_modes), workload.channels),
              best_ms(theirs)});
  }
  race.finish();
}

const Topic raytrace_topic("raytrace", "a ray-traced frame, against Embree", race_embree);
const Topic trees_topic("trees", "building the ray tracer's tree, against Embree",
                        race_embree_builder);

}  // namespace
}  // namespace lambert::bench
