// The JSON Schema and the reader are held against each other on scenes that use every key.

#include "api/schema.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

// std::optional asks whether Valijson's types convert to JSON, before there is enough to answer.
namespace valijson::adapters {
void is_from_valijson(const auto& value);
}  // namespace valijson::adapters
template <class T>
  requires requires(const T& value) { is_from_valijson(value); }
struct nlohmann::adl_serializer<T> {};

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "api/import/files.h"
#include "api/output/png.h"
#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

using Json = nlohmann::json;
using KeySet = std::set<std::string>;

/// Members that are put into a small scene, one set at a time.
constexpr const char* samples = R"([
  {"renderer": "raytrace", "antialias": 2, "background": "#102030", "ambient": 0.3, "cull": "back",
   "shading": "flat", "depth_test": false, "shadows": false, "max_bounces": 1, "depth_scale": 9,
   "outputs": ["color.npy"]},
  {"radiosity": {"patches": 9, "tolerance": 0.1, "max_passes": 3}},
  {"conventions": {"handedness": "left", "front_face": "cw", "specular": "blinn", "gamma": "srgb",
   "quantize": "floor", "pixel_center": 0, "reflection": "blend", "interpolation": "affine"}},
  {"camera": {"position": [1, 2, 5], "look_at": [0, 0.5, 0], "up": [0, 1, 0], "fov": 50,
   "fov_axis": "x", "projection": "orthographic", "near": 0.1, "far": 99}},
  {"cameras": [{"azimuth": 5, "elevation": 6, "view_height": 3}]},
  {"camera": {"intrinsics": {"fx": 9, "fy": 9, "cx": 4, "cy": 3}, "pose": {"axes": "opengl",
   "maps": "camera_to_world", "matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 5]]}}},
  {"lights": [{"type": "point", "position": [3, 3, 3], "attenuation": [1, 1, 0], "color": 2}]},
  {"lights": [{"type": "directional", "direction": [0, -1, -1], "intensity": 0.5}]},
  {"lights": [{"type": "spot", "position": [0, 0, 2], "direction": [0, 0, -1], "outer_angle": 60,
   "inner_angle": 9}]},
  {"materials": {"m": {"color": 0.5, "diffuse": 0.5, "ambient": 1, "specular": 1, "shininess": 3,
   "emission": 0.1, "reflectivity": 0.1, "transparency": 0.1, "ior": 2, "unlit": false,
   "texture": {"checker": [0, 1], "scale": 2}}}, "objects": [{"type": "sphere", "material": "m"}]},
  {"materials": {"m": {"texture": {"asset": "t.png", "filter": "nearest", "wrap": "clamp"}}}},
  {"objects": [{"type": "sphere", "center": [0, 1, 0], "radius": 2, "segments": 5, "id": 4,
   "shading": "flat", "cast_shadows": false, "material": {},
   "transform": {"scale": 2, "translate": [1, 0, 0], "rotate": {"axis": [1, 1, 0], "degrees": 9}}}]},
  {"objects": [{"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0]}]},
  {"objects": [{"type": "box", "min": [0, 0, 0], "max": [1, 1, 1]}]},
  {"objects": [{"type": "cylinder", "base": [0, 0, 0], "top": [0, 1, 0], "radius": 1,
   "top_radius": 0.5, "caps": false, "segments": 6}]},
  {"objects": [{"type": "polygon", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}]},
  {"objects": [{"type": "mesh", "vertices": [[0, 0, 0]], "faces": [[0, 0, 0]], "crease_angle": 9,
   "normals": [[0, 0, 1]], "uvs": [[0, 0]], "colors": [1]}]},
  {"objects": [{"type": "model", "asset": "m.obj", "crease_angle": 9}]},
  {"objects": [{"type": "lines", "vertices": [[0, 0, 0], [1, 1, 1]], "segments": [[0, 1]]}]},
  {"objects": [{"type": "points", "vertices": [[0, 0, 0]], "colors": [1], "size": 3}]},
  {"objects": [{"type": "group", "objects": [], "transform": {"rotate": [1, 2, 3]}}]}
])";

/// Words of the mistakes that a schema cannot see, since they hang on more than one value.
constexpr std::array beyond_the_schema{
    "no direction", "same point", "along the view", "greater than", "less than", "not rigid",
    "by 0",         "flattens",   "no vertex",      "one for each", "has no \"", "must give",
    "needs an",     "more than",  "one end",        "too bright",   "limit of",  "is for a"};

struct Site {
  const Json& scene;
  Json::json_pointer pointer;

  Json with(const Json& value) const {
    Json changed = scene;
    changed[pointer] = value;
    return changed;
  }
};

void add_sites(const Json& scene, const Json::json_pointer& pointer, std::vector<Site>& sites) {
  sites.push_back({scene, pointer});
  const Json& value = scene[pointer];
  if (value.is_array() && !value.empty()) add_sites(scene, pointer / 0, sites);
  if (!value.is_object()) return;
  for (const auto& member : value.items()) add_sites(scene, pointer / member.key(), sites);
}

/// Each value in the samples, but of a list only the first item.
std::vector<Site> all_sites() {
  static const std::vector<Json> scenes = [] {
    std::vector<Json> all;
    for (const Json& sample : Json::parse(samples)) {
      all.push_back(Json::parse(R"({"width": 8, "height": 6, "objects": [{"type": "sphere"}]})"));
      all.back().update(sample);
    }
    return all;
  }();
  std::vector<Site> sites;
  for (const Json& scene : scenes) add_sites(scene, Json::json_pointer(), sites);
  std::vector<Site> distinct;
  std::set<std::string> seen;
  for (const Site& site : sites) {
    const std::string identity = site.pointer.to_string() + site.scene[site.pointer].dump();
    if (seen.insert(identity).second) distinct.push_back(site);
  }
  return distinct;
}

Job read_sample(const Json& scene) {
  constexpr std::array<std::uint8_t, 3> texel{};
  static const MemoryFiles files(
      {File::owning("t.png", encode_png({texel.data(), 1, 1}, Control())),
       File::owning("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
  return read({.files = &files}, scene.dump());
}

std::vector<Mistake> mistakes_in(const Json& scene) {
  try {
    read_sample(scene);
  } catch (const InputError& error) {
    return error.mistakes();
  }
  return {};
}

/// The keys that the reader knows at an object, from its answer to one that it does not know.
KeySet reader_keys(const Site& site) {
  Json scene = site.scene;
  scene[site.pointer]["qqqqqqqq"] = Json::object();
  KeySet keys;
  for (const Mistake& mistake : mistakes_in(scene)) {
    const std::string& text = mistake.detail;
    for (auto open = text.find('"', text.find("; expected")); open != std::string::npos;) {
      const auto close = text.find('"', open + 1);
      keys.insert(text.substr(open + 1, close - open - 1));
      open = text.find('"', close + 1);
    }
  }
  return keys;
}

/// The `properties` of each kind of object in the schema, by their keys.
void find_properties(const Json& node, std::map<KeySet, Json>& found) {
  if (!node.is_structured()) return;
  if (node.contains("additionalProperties") && node.contains("properties")) {
    KeySet keys;
    for (const auto& property : node["properties"].items()) keys.insert(property.key());
    found[keys] = node["properties"];
  }
  for (const Json& child : node) find_properties(child, found);
}

std::map<KeySet, Json> schema_properties() {
  std::map<KeySet, Json> found;
  find_properties(Json::parse(scene_schema()), found);
  return found;
}

TEST_CASE("the schema and the reader know the same keys") {
  std::set<KeySet> of_reader;
  for (const Site& site : all_sites()) {
    if (site.scene[site.pointer].is_object()) of_reader.insert(reader_keys(site));
  }
  of_reader.erase(KeySet{});  // `materials` takes any key.
  std::set<KeySet> of_schema;
  for (const auto& kind : schema_properties()) of_schema.insert(kind.first);
  CHECK(of_reader == of_schema);
}

TEST_CASE("the schema and the reader agree on any value in any place") {
  const Json document = Json::parse(scene_schema());
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(document),
                                          schema);
  valijson::Validator validator;
  const auto is_beyond_the_schema = [](const Mistake& mistake) {
    return mistake.pointer.ends_with("/asset") ||
           std::ranges::any_of(beyond_the_schema,
                               [&](const char* words) { return mistake.detail.contains(words); });
  };
  const Json values = Json::parse(
      R"([null, true, -1, 0, 0.5, 2, 200, 1e16, "FLAT", "#00ff7F", [], [0, 0, 2], {"name": 1}])");

  for (const Site& site : all_sites()) {
    Json candidates = values;
    candidates.push_back(site.scene[site.pointer]);
    for (const Json& value : candidates) {
      const Json scene = site.with(value);
      const std::vector<Mistake> mistakes = mistakes_in(scene);
      INFO(site.pointer.to_string() << " = " << value << " in " << scene);
      if (validator.validate(schema, valijson::adapters::NlohmannJsonAdapter(scene), nullptr)) {
        CHECK(std::ranges::all_of(mistakes, is_beyond_the_schema));
      } else {
        CHECK(!mistakes.empty());
      }
    }
    CHECK(mistakes_in(site.scene).empty());
  }
}

TEST_CASE("to give the schema's default draws the same as to give nothing") {
  const std::map<KeySet, Json> kinds = schema_properties();
  int compared = 0;
  for (const Site& site : all_sites()) {
    const auto kind =
        kinds.find(site.scene[site.pointer].is_object() ? reader_keys(site) : KeySet{});
    if (kind == kinds.end()) continue;
    for (const auto& [key, property] : kind->second.items()) {
      if (!property.contains("default") || !site.scene[site.pointer].contains(key)) continue;
      const Site member{site.scene, site.pointer / key};
      if (!mistakes_in(member.with(nullptr)).empty()) continue;  // Intrinsics need a size.
      INFO(member.pointer.to_string());
      CHECK((run(read_sample(member.with(property["default"]))).files ==
             run(read_sample(member.with(nullptr))).files));
      ++compared;
    }
  }
  CHECK(compared > 50);
}

}  // namespace
}  // namespace lambert::test
