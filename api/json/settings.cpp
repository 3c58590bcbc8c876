#include <algorithm>

#include "api/json/scene_reading.h"

namespace lambert {
namespace {

void read_background(const Value& value, Scene& scene) {
  if (!value) return;
  scene.transparent = value.is_word("transparent");
  scene.background = Color(0);
  if (!scene.transparent) read_surface_color(value, scene.conventions.gamma, scene.background);
}

void read_outputs(const Value& list, std::vector<Output>& outputs) {
  if (!list.expect(Value::Type::list, R"(a list such as ["color.png", "depth.npy"])")) return;
  if (list.size() == 0) list.fail_expecting("at least one output");
  const std::vector<std::string_view> names = all_output_names();
  outputs.clear();
  list.for_each_item([&](const Value& item) {
    const std::optional<std::size_t> index = item.index_in(names);
    if (!index) return;
    const Output& output = all_outputs()[*index];
    if (!std::ranges::contains(outputs, output)) outputs.push_back(output);
  });
}

}  // namespace

void read_conventions(const Value& value, Conventions& conventions) {
  Fields fields(value);
  fields["handedness"].read_word(conventions.handedness, allowed::handednesses);
  fields["front_face"].read_word(conventions.front_face, allowed::front_faces);
  fields["specular"].read_word(conventions.specular, allowed::specular_models);
  fields["gamma"].read_word(conventions.gamma, allowed::gammas);
  fields["quantize"].read_word(conventions.quantize, allowed::quantizations);
  fields["pixel_center"].read(conventions.pixel_center, allowed::share);
  fields["reflection"].read_word(conventions.reflection, allowed::reflections);
  fields["interpolation"].read_word(conventions.interpolation, allowed::interpolations);
  fields.finish();
}

bool read_settings(const std::function<Value(const char*)>& setting, Job& job) {
  setting("renderer").read_word(job.scene.renderer, allowed::renderers);
  const Value width = setting("width");
  const Value height = setting("height");
  width.read(job.scene.width, allowed::image_side);
  height.read(job.scene.height, allowed::image_side);
  setting("antialias").read(job.scene.antialias, allowed::antialias);
  read_background(setting("background"), job.scene);
  read_light_color(setting("ambient"), job.scene.conventions.gamma, job.scene.ambient);
  setting("shading").read_word(job.scene.shading, allowed::shadings);
  setting("cull").read_word(job.scene.cull, allowed::culls);
  setting("depth_test").read(job.scene.depth_test);
  setting("shadows").read(job.scene.shadows);
  setting("max_bounces").read(job.scene.max_bounces, allowed::bounces);
  read_outputs(setting("outputs"), job.outputs);
  if (double scale = 0; setting("depth_scale").read(scale, allowed::positive))
    job.depth_scale = scale;
  return width && height;
}

void read_radiosity(const Value& value, RadiositySettings& settings) {
  Fields fields(value);
  fields["patches"].read(settings.patches, allowed::patches);
  fields["tolerance"].read(settings.tolerance, allowed::share);
  fields["max_passes"].read(settings.max_passes, allowed::from_zero);
  fields.finish();
}

}  // namespace lambert
