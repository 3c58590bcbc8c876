#include "api/json/scene_reader.h"

#include "api/json/document.h"
#include "api/json/overrides.h"
#include "api/json/scene_reading.h"

namespace lambert {
namespace {

Document as_document(std::span<const Override> overrides, const Control& control) {
  constexpr int nesting = 2;
  return {overrides_as_json(overrides), 0, nesting, control};
}

}  // namespace

void SceneReading::warn(const Value& place, std::string_view text) {
  if (job.warnings.size() >= Mistakes::cap) return;
  job.warnings.push_back(place.pointer().append(": ").append(text));
}

void SceneReading::make_room(const Value& place, std::uint64_t more) const {
  if (more <= limits.triangles - triangles) return;
  refuse(InputError::Kind::too_large, place.pointer(),
         "with this the scene has more than the limit of " + std::to_string(limits.triangles) +
             " triangles");
}

void load_asset(const Value& value, const std::function<void(std::string_view)>& load) {
  std::string_view name;
  if (!value.read(name)) return;
  try {
    load(name);
  } catch (const InputError& error) {
    if (error.kind() == InputError::Kind::too_large) {
      refuse(error.kind(), value.pointer(), error.what());
    }
    value.fail(error.what());
  }
}

void read_json_scene(const Request& request, AssetLoader& assets, const Control& control,
                     Job& job) {
  const Document document(request.bytes, request.spare_bytes, request.limits.nesting, control);
  const Document overridden = as_document(request.overrides, control);
  Mistakes mistakes;
  const Value root = document.root(mistakes);
  if (root.member("asset").member("version") && !root.member("objects")) {
    refuse(InputError::Kind::wrong, "",
           "this is a glTF file, whose format must be named with --format or ?format=");
  }
  const Value overriding = overridden.root(mistakes);
  Fields scene(root);
  Fields overrides(overriding);
  SceneReading reading{job, request.limits, assets};

  read_conventions(scene["conventions"], job.scene.conventions);
  const auto setting = [&](const char* key) {
    const Value own = scene[key];
    const Value replacement = overrides[key];
    return replacement ? replacement : own;
  };
  const bool size_given = read_settings(setting, job);
  overrides.finish();
  read_radiosity(scene["radiosity"], job.scene.radiosity);
  read_cameras(scene, size_given, reading);
  read_lights(scene["lights"], reading);
  const Value materials = scene["materials"];
  const Value objects = scene.required("objects");
  scene.finish();
  read_named_materials(materials, reading);
  read_objects(objects, reading);
  mistakes.throw_if_any();
}

void apply_overrides(std::span<const Override> overrides, const Control& control, Job& job) {
  const Document overridden = as_document(overrides, control);
  Mistakes mistakes;
  const Value overriding = overridden.root(mistakes);
  Fields fields(overriding);
  read_settings([&](const char* key) { return fields[key]; }, job);
  fields.finish();
  mistakes.throw_if_any();
}

}  // namespace lambert
