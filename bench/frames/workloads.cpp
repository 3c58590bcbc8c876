#include "bench/frames/workloads.h"

#include "bench/frames/scenes.h"
#include "bench/harness/meshes.h"

namespace lambert::bench {
namespace {

template <std::size_t Triangles>
Scene knot() {
  return mesh_on_floor(knot_mesh(Triangles));
}

template <std::size_t Triangles>
Scene culled_knot() {
  Scene scene = knot<Triangles>();
  scene.cull = Cull::back;
  return scene;
}

template <Shading Mode>
Scene shaded_knot() {
  Scene scene = knot<70'000>();
  scene.shading = Mode;
  return scene;
}

template <std::size_t Triangles, int Width, int Height, int Antialias = 1>
Scene sized_knot() {
  Scene scene = knot<Triangles>();
  scene.width = Width;
  scene.height = Height;
  scene.antialias = Antialias;
  return scene;
}

std::vector<Workload> all_workloads() {
  constexpr auto zbuffer = Renderer::zbuffer;
  constexpr auto raytrace = Renderer::raytrace;
  return {
      {"mesh-5k", knot<5'000>},
      {"mesh-70k", knot<70'000>},
      {"mesh-1m", knot<1'000'000>},
      {"culled-5k", culled_knot<5'000>, zbuffer},
      {"culled-70k", culled_knot<70'000>, zbuffer},
      {"culled-1m", culled_knot<1'000'000>, zbuffer},
      {"huge-5m", knot<5'000'000>},
      {"flat", shaded_knot<Shading::flat>, zbuffer},
      {"gouraud", shaded_knot<Shading::gouraud>, zbuffer},
      {"textured", textured_knot},
      {"interior", hall},
      {"slivers", [] { return mesh_on_floor(sliver_mesh(70'000)); }},
      {"bounce-mirror", mirror_knot, raytrace},
      {"bounce-glass", glass_knot, raytrace},
      {"objects-10k", [] { return scattered_boxes(10'000); }},
      {"spheres-100k", [] { return sphere_cloud(100'000); }},
      {"instances-1k", [] { return knot_instances(1'000); }},
      {"lights-50", [] { return knot_under_lights(50); }},
      {"antialias-4", sized_knot<70'000, 1920, 1080, 4>},
      {"depth-only", knot<70'000>, std::nullopt, {.depth = true}},
      {"size-64", sized_knot<5'000, 64, 64>},
      {"size-8k", sized_knot<70'000, 7680, 4320>},
      // Never profile or tune on these: they show whether the tuning carries over.
      {"held-out-terrain", terrain},
      {"held-out-foliage", foliage},
      {"held-out-close-up", close_up},
  };
}

}  // namespace

Scene Workload::scene_for(Renderer renderer) const {
  Scene scene = make_scene();
  scene.renderer = renderer;
  return scene;
}

std::vector<Workload> chosen_workloads(Selection& rows, Renderer renderer) {
  std::vector<Workload> chosen;
  for (const Workload& workload : all_workloads()) {
    const bool suits = workload.only_for.value_or(renderer) == renderer;
    if (suits && rows.wants(workload.name)) chosen.push_back(workload);
  }
  return chosen;
}

std::vector<Workload> chosen_workloads(Selection& rows, Renderer renderer,
                                       std::vector<std::string> patterns) {
  Selection offered(std::move(patterns));
  std::vector<Workload> chosen = chosen_workloads(offered, renderer);
  std::erase_if(chosen, [&](const Workload& workload) { return !rows.wants(workload.name); });
  return chosen;
}

}  // namespace lambert::bench
