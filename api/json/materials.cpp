#include <algorithm>

#include "api/json/scene_reading.h"
#include "api/wording.h"

namespace lambert {
namespace {

Checker read_checker(const Value& colors, const Value& scale, Gamma gamma) {
  Checker checker;
  scale.read(checker.scale, allowed::positive);
  if (colors.type() != Value::Type::list || colors.size() != 2) {
    colors.fail_expecting("a list of two colours");
    return checker;
  }
  colors.for_each_item([&](const Value& color) {
    read_surface_color(color, gamma, color.index() == 0 ? checker.even : checker.odd);
  });
  return checker;
}

void read_texture(const Value& value, SceneReading& reading, Material& material) {
  Fields fields(value);
  const Value asset = fields["asset"];
  const Value filter = fields["filter"];
  const Value wrap = fields["wrap"];
  const Value checker = fields["checker"];
  const Value scale = fields["scale"];
  fields.finish();

  if (checker) {
    exclude(checker, {&asset, &filter, &wrap});
    material.texture = read_checker(checker, scale, reading.gamma());
  } else if (asset) {
    if (scale) scale.fail(R"(is for a "checker"; to repeat an image, scale the mesh's "uvs")");
    ImageTexture texture;
    filter.read_word(texture.filter, allowed::filters);
    wrap.read_word(texture.wrap_u, allowed::wraps);
    texture.wrap_v = texture.wrap_u;
    load_asset(asset, [&](auto name) { texture.image = reading.assets.load_texture(name); });
    material.texture = std::move(texture);
  } else if (value.type() == Value::Type::object) {
    value.fail(R"(needs an "asset" or a "checker")");
  }
}

std::shared_ptr<const Material> read_material(const Value& value, SceneReading& reading) {
  Fields fields(value);
  const Gamma gamma = reading.gamma();
  auto material = std::make_shared<Material>();
  read_surface_color(fields["color"], gamma, material->color);
  read_surface_color(fields["diffuse"], gamma, material->diffuse);
  material->ambient = material->diffuse;
  read_surface_color(fields["ambient"], gamma, material->ambient);
  read_surface_color(fields["specular"], gamma, material->specular);
  fields["shininess"].read(material->shininess, allowed::not_negative);
  read_light_color(fields["emission"], gamma, material->emission);
  read_surface_color(fields["reflectivity"], gamma, material->reflectivity);
  read_surface_color(fields["transparency"], gamma, material->transparency);
  fields["ior"].read(material->ior, allowed::positive);
  fields["unlit"].read(material->unlit);
  if (const Value texture = fields["texture"]) read_texture(texture, reading, *material);
  fields.finish();
  return material;
}

std::string hint_for_unknown_material(std::string_view name, const SceneReading& reading) {
  if (name.starts_with('#')) return R"(; for a colour, write {"color": )" + in_quotes(name) + '}';
  constexpr std::size_t most_worth_searching = 2000;
  if (reading.materials.size() > most_worth_searching) return "";
  std::vector<std::string_view> names;
  names.reserve(reading.materials.size());
  for (const auto& named : reading.materials) names.push_back(named.first);
  std::ranges::sort(names);
  const std::string_view nearest = nearest_word(name, names);
  return nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
}

}  // namespace

void read_named_materials(const Value& value, SceneReading& reading) {
  value.for_each_member([&](const Value& member) {
    if (member.type() == Value::Type::null) return;
    if (member.type() != Value::Type::object && is_remark(member.key())) return;
    if (!reading.materials.emplace(member.key(), read_material(member, reading)).second) {
      member.fail("the key " + in_quotes(member.key()) + " is repeated");
    }
  });
}

std::shared_ptr<const Material> read_material_choice(const Value& value, SceneReading& reading) {
  if (value.type() == Value::Type::object) return read_material(value, reading);
  if (!value.expect(Value::Type::text, "a material, or the name of one")) return nullptr;
  std::string_view name;
  value.read(name);
  const auto named = reading.materials.find(name);
  if (named != reading.materials.end()) return named->second;
  value.fail(R"("materials" has no )" + in_quotes(name) + hint_for_unknown_material(name, reading));
  return nullptr;
}

}  // namespace lambert
