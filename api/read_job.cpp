#include <algorithm>

#include "api/import/scene_files.h"
#include "api/job.h"
#include "api/json/mistakes.h"
#include "api/json/scene_reader.h"
#include "api/stopwatch.h"
#include "renderer/scene/tessellate.h"

namespace lambert {
namespace {

void read_scene(const Request& request, const Control& control, Job& job) {
  AssetLoader assets(request.files, request.cache, request.limits, control, job.warnings);
  const File file{.name = request.name, .bytes = request.bytes};
  switch (request.format) {
    case SceneFormat::json:
      read_json_scene(request, assets, control, job);
      break;
    case SceneFormat::nff:
      job.scene = read_nff(file, request.limits, control, job.warnings);
      apply_overrides(request.overrides, control, job);
      break;
    case SceneFormat::test:
      job.scene = read_test_scene(file, request.limits, control, job.warnings);
      apply_overrides(request.overrides, control, job);
      break;
    default:
      apply_overrides(request.overrides, control, job);
      job.scene.objects.push_back({.shape = assets.load_model(file, request.format, {})});
  }
}

/// These hang on settings that an override may have changed, whatever the scene's format.
void check_limits(const Job& job, const Limits& limits) {
  const Scene& scene = job.scene;
  refuse_over("/width", static_cast<std::uint64_t>(scene.width) * scene.height, limits.pixels,
              "pixels");
  std::uint64_t triangles = 0;
  for (const Object& object : scene.objects) triangles += primitive_count(object, scene);
  refuse_over("/objects", triangles, limits.triangles, "triangles");
  refuse_over("/outputs", certain_output_bytes(job), limits.output_bytes, "bytes of output");
}

void check_outputs(Job& job) {
  const auto wanted = [&](std::string_view name) {
    return std::ranges::contains(job.outputs, name, &Output::name);
  };
  const auto has_large_id = [](const Object& object) { return object.id > UINT16_MAX; };
  if (wanted("object_id.png") && std::ranges::any_of(job.scene.objects, has_large_id)) {
    refuse(InputError::Kind::wrong, "/outputs",
           "object_id.png holds ids up to 65535, and the scene has larger ones; use object_id.npy");
  }
  if (wanted("color.jpg") && job.scene.transparent) {
    job.warnings.emplace_back("JPEG has no transparency, so color.jpg has a black background");
  }
}

void check_shading(Job& job) {
  const Scene& scene = job.scene;
  const auto is_gouraud = [&](const Object& object) {
    return object.shading.value_or(scene.shading) == Shading::gouraud;
  };
  if (scene.renderer == Renderer::raytrace && std::ranges::any_of(scene.objects, is_gouraud)) {
    job.warnings.emplace_back(
        R"(the ray tracer lights each sample, so it draws "gouraud" shading as "phong")");
  }
}

}  // namespace

Job read_job(const Request& request, const Control& control) {
  Stopwatch stopwatch;
  refuse_over("", request.bytes.size(), request.limits.body_bytes, "bytes of scene");
  Job job;
  job.max_output_bytes = request.limits.output_bytes;
  read_scene(request, control, job);
  check_limits(job, request.limits);
  check_outputs(job);
  check_shading(job);
  job.read_ms = stopwatch.lap();
  return job;
}

}  // namespace lambert
