#include "api/import/gltf/materials.h"

#include <numbers>

#include "api/import/base/parsed_model.h"
#include "renderer/base/portable_math.h"

namespace lambert::importer {
namespace {

float unit_factor(const Json& value, double fallback) {
  return static_cast<float>(std::clamp(value.number(fallback), 0.0, 1.0));
}

/// The part of a material that its two workflows have in common.
struct PbrSurface {
  std::array<double, 4> base;
  Json texture;
  float metallic;
  float roughness;
};

PbrSurface read_pbr_surface(const Json& material) {
  if (const Json older = material["extensions"]["KHR_materials_pbrSpecularGlossiness"]) {
    const bool is_mapped(older["specularGlossinessTexture"]);
    return {older["diffuseFactor"].numbers<4>({1, 1, 1, 1}), older["diffuseTexture"], 0,
            is_mapped ? 1 : 1 - unit_factor(older["glossinessFactor"], 1)};
  }
  const Json pbr = material["pbrMetallicRoughness"];
  return {pbr["baseColorFactor"].numbers<4>({1, 1, 1, 1}), pbr["baseColorTexture"],
          unit_factor(pbr["metallicFactor"], 1), unit_factor(pbr["roughnessFactor"], 1)};
}

/// With no surroundings to mirror, a true metal would be black but for its highlights. So it keeps
/// at least half of its colour, as it would in a viewer's studio lighting.
void add_highlight(Material& material, const PbrSurface& surface) {
  const float gloss = 1 - surface.roughness;
  material.specular = glm::mix(Color(0.4F), material.color, surface.metallic) * gloss;
  material.diffuse = Color(1 - surface.metallic * gloss / 2);
  // A Phong lobe of exponent 1 / (2α²) is about as wide as a GGX lobe of α = roughness².
  const float alpha = std::max(surface.roughness * surface.roughness, 0.03F);
  material.shininess = std::max(1 / (2 * alpha * alpha), 2.0F);
}

Vec3 read_emission(const Json& material) {
  const auto [r, g, b] = material["emissiveFactor"].numbers<3>({0, 0, 0});
  const Json strength = material["extensions"]["KHR_materials_emissive_strength"];
  return Vec3(r, g, b) * strength["emissiveStrength"].number(1);
}

GltfUvs read_uv_use(const Json& info) {
  const Json change = info["extensions"]["KHR_texture_transform"];
  const auto [shift_u, shift_v] = change["offset"].numbers<2>({0, 0});
  const auto [scale_u, scale_v] = change["scale"].numbers<2>({1, 1});
  const double degrees = change["rotation"].number(0) * 180 / std::numbers::pi;
  return {change["texCoord"].whole(info["texCoord"].whole(0)), translation({shift_u, shift_v, 0}) *
                                                                   rotation({0, 0, -1}, degrees) *
                                                                   scaling({scale_u, scale_v, 1})};
}

Wrap gltf_wrap(const Json& code) {
  if (code.whole(0) == 33071) return Wrap::clamp;
  return code.whole(0) == 33648 ? Wrap::mirror : Wrap::repeat;
}

}  // namespace

Color gltf_color(const Vec3& linear, Gamma gamma) {
  const Vec3 c = glm::clamp(linear, 0.0, 1e6);
  if (gamma == Gamma::srgb) return c;
  return {linear_to_srgb(c.r), linear_to_srgb(c.g), linear_to_srgb(c.b)};
}

const GltfMaterial& GltfMaterials::of(const Json& primitive) {
  const Json index = primitive["material"];
  const bool has_colors(primitive["attributes"]["COLOR_0"]);
  const std::int64_t plain = has_colors ? -2 : -1;
  const auto [entry, is_new] =
      converted_.try_emplace(index ? static_cast<std::int64_t>(index.whole()) : plain);
  if (!is_new) return entry->second;

  if (index && document_.context().options.own_materials) {
    entry->second = convert(document_.item("materials", index));
  } else {
    entry->second.one_sided = !index || !document_.item("materials", index)["doubleSided"].flag();
    // The scene's own material may have a texture.
    if (!document_.context().options.own_materials) entry->second.uvs = GltfUvs{};
    materials_.push_back(plain_material(has_colors));
  }
  entry->second.index = static_cast<std::uint32_t>(materials_.size() - 1);
  return entry->second;
}

GltfMaterial GltfMaterials::convert(const Json& source) {
  const Gamma gamma = document_.context().options.gamma;
  PbrSurface surface = read_pbr_surface(source);
  const Vec3 base(surface.base[0], surface.base[1], surface.base[2]);
  Material material{.color = glm::min(gltf_color(base, gamma), 1.0F)};
  material.unlit = static_cast<bool>(source["extensions"]["KHR_materials_unlit"]);
  add_highlight(material, surface);

  // There are no emission maps here, and the factor alone would light the whole surface.
  const Color emission = gltf_color(read_emission(source), gamma);
  if (!source["emissiveTexture"]) {
    material.emission = emission;
  } else if (base == Vec3(0) && !material.unlit) {
    material = {.color = glm::min(emission, 1.0F), .unlit = true};
    surface.texture = source["emissiveTexture"];
  }

  const std::string_view mode = source["alphaMode"].text("OPAQUE");
  const double alpha = std::clamp(surface.base[3], 0.0, 1.0);
  GltfMaterial result{.one_sided = !source["doubleSided"].flag()};
  double cutoff = 0;  // For the texture's alpha alone.
  float opacity =
      1 - unit_factor(source["extensions"]["KHR_materials_transmission"]["transmissionFactor"], 0);
  if (mode == "MASK") {
    const double threshold = source["alphaCutoff"].number(0.5);
    result.invisible = alpha < threshold;
    cutoff = alpha > 0 ? threshold / alpha : 0;
  } else if (mode == "BLEND") {
    result.invisible = alpha == 0;
    cutoff = 0.5;
    opacity *= static_cast<float>(alpha);
  }
  if (opacity < 1 && !material.unlit) {
    material.diffuse *= opacity;
    material.ambient *= opacity;
    material.transparency = Color(1 - opacity);
    material.ior = 1;
  }

  if (std::optional<ImageTexture> map = texture(surface.texture, cutoff)) {
    material.texture = std::move(*map);
    result.uvs = read_uv_use(surface.texture);
  }
  materials_.push_back(std::move(material));
  return result;
}

std::optional<ImageTexture> GltfMaterials::texture(const Json& info, double cutoff) {
  if (!info) return {};
  const Json& source = document_.item("textures", info["index"]);
  if (!source["source"]) {
    document_.context().warn(source.place(), "it has no PNG or JPEG, so it is left out");
    return {};
  }
  ImageTexture texture{image(document_.item("images", source["source"]), cutoff)};
  if (!texture.image) return {};
  if (source["sampler"]) {
    const Json& sampler = document_.item("samplers", source["sampler"]);
    texture.filter = sampler["magFilter"].whole(0) == 9728 ? Filter::nearest : Filter::linear;
    texture.wrap_u = gltf_wrap(sampler["wrapS"]);
    texture.wrap_v = gltf_wrap(sampler["wrapT"]);
  }
  return texture;
}

std::shared_ptr<const TextureImage> GltfMaterials::image(const Json& source, double cutoff) {
  const Json uri = source["uri"];
  const Place place = source.place();
  const auto [entry, is_new] = files_.try_emplace(&source);
  std::optional<File>& file = entry->second;
  if (is_new) {
    file = uri ? document_.open(uri) : File{.bytes = document_.view(source["bufferView"]).bytes};
    if (file && file->name.empty()) file->name = place.file.name + '#' + place.where;
  }
  return textures_.add(file, uri.text(place.where), place, cutoff);
}

}  // namespace lambert::importer
