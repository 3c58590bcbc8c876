#include "api/json/scene_reader.h"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "api/json/document.h"
#include "api/json/scene_reading.h"
#include "api/wording.h"

namespace lambert {
namespace {

constexpr int nesting_of_overrides = 2;

/// A number or a truth value if `text` spells one, and otherwise a string.
std::string json_scalar(std::string text) {
  text.erase(text.find_last_not_of(" ]") + 1);
  text.erase(0, text.find_first_not_of(" ["));
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  const auto value = nlohmann::json::parse(text, nullptr, false);
  return value.is_number() || value.is_boolean() ? value.dump() : json_string(text);
}

std::string json_value(const Override& given) {
  const std::string& text = given.value;
  if (given.key != "outputs" && text.find(',') == std::string::npos) return json_scalar(text);
  std::string list;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    list += (start == 0 ? "[" : ",") + json_scalar(text.substr(start, end - start));
    start = end + 1;
  }
  return list + ']';
}

/// Overrides become a JSON object, so that the scene's own rules and messages hold for them.
Document as_document(std::span<const Override> overrides, const Control& control) {
  std::string text = "{";
  for (const Override& given : overrides) {
    if (text.size() > 1) text += ',';
    text += json_string(given.key) + ':' + json_value(given);
  }
  return {text + '}', 0, nesting_of_overrides, control};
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

void read_json_scene(const Request& request, AssetLoader& assets, const Control& control,
                     Job& job) {
  const Document document(request.bytes, request.spare_bytes, request.limits.nesting, control);
  const Document overridden = as_document(request.overrides, control);
  Mistakes mistakes;
  const Value root = document.root(mistakes);
  if (root.member("asset").member("version") && !root.member("objects")) {
    refuse(InputError::Kind::wrong, "", "this is a glTF file, whose format must be named");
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
