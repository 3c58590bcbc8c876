// Whole ray-traced HTTP requests, against OSPRay's fastest renderer with shadows, which only draws.

#include <numbers>

#include "bench/frames/workloads.h"
#include "bench/harness/timing.h"
#include "bench/ospray/stage.h"
#include "bench/requests/whole_request.h"

namespace lambert::bench {
namespace {

/// OSPRay has Blinn's highlights, and its lamps fade with the square of the distance.
Scene as_ospray_draws(Scene scene) {
  scene.conventions.specular = SpecularModel::blinn;
  std::vector<Light> lights = scene.lights.value_or(std::vector<Light>());
  for (Light& light : lights) {
    if (light.type != LightType::point) continue;
    light.attenuation = {0, 0, 1};
    light.color *= glm::dot(light.position, light.position);
  }
  scene.lights = lights;
  return scene;
}

void add_lights(OsprayStage& stage, const Scene& scene) {
  constexpr float pi = std::numbers::pi_v<float>;  // By which OSPRay divides what is reflected.
  for (const Light& light : scene.lights.value_or(std::vector<Light>())) {
    if (light.type == LightType::point) {
      set_vector(stage.add_light("sphere", pi * light.color, OSP_INTENSITY_QUANTITY_INTENSITY),
                 "position", light.position);
    } else {
      set_vector(stage.add_light("distant", pi * light.color, OSP_INTENSITY_QUANTITY_IRRADIANCE),
                 "direction", light.direction);
    }
  }
  stage.add_light("ambient", scene.ambient, OSP_INTENSITY_QUANTITY_RADIANCE);
}

/// With its trees built, and without reading the pixels back.
TimedFrame time_scivis(const Scene& scene) {
  OsprayStage stage(scene, "scivis", OSP_FB_RGBA8, OSP_FB_COLOR);
  for (const Object& object : scene.objects) {
    const Mesh& mesh = *std::get<std::shared_ptr<const Mesh>>(object.shape);
    stage.add_mesh(triangulate(mesh, object.transform, Control()), *object.material);
  }
  add_lights(stage, scene);
  ospSetBool(stage.renderer(), "shadows", 1);
  set_vector(stage.renderer(), "backgroundColor", scene.background);
  stage.commit();

  stage.draw();
  TimedFrame timed;
  timed.ms = best_ms([&] { stage.draw(); });
  timed.frame.width = scene.width;
  timed.frame.height = scene.height;
  for (const glm::u8vec4 pixel : stage.pixels<glm::u8vec4>()) {
    for (int channel = 0; channel < 3; ++channel) timed.frame.color.push_back(pixel[channel]);
  }
  return timed;
}

void race_scivis(Selection& rows) {
  Race race("scivis");
  for (const Workload& workload : chosen_workloads(
           rows, Renderer::raytrace, {"mesh-*", "held-out-terrain", "held-out-close-up"})) {
    const Scene scene = as_ospray_draws(without_normals(workload.scene_for(Renderer::raytrace)));
    race.add(workload.name, time_request(RunningService(), scene), OsprayStage::version(),
             time_scivis(scene));
  }
  race.finish();
}

const Topic scivis_topic("scivis", "a whole ray-traced request, against OSPRay's bare frame",
                         race_scivis);

}  // namespace
}  // namespace lambert::bench
