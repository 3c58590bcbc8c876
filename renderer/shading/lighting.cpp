#include "renderer/shading/lighting.h"

#include <algorithm>

#include "renderer/base/portable_math.h"

namespace lambert {
namespace {

Lamp lamp_of(const Light& light, const Layout& layout) {
  const bool directional = light.type == LightType::directional;
  const Vec3 backwards = -unit_or_zero(light.direction);
  const Vec3 position = layout.to_render(light.position);
  // Drawing in a light whose squared distance would overflow keeps its direction.
  const double shrink = std::max(1.0, largest(glm::abs(position)) / 1e17);
  const double outer = cos_degrees(light.outer_angle);
  return {
      .color = light.color,
      .directional = directional,
      .position = directional ? backwards : position / shrink,
      .fades =
          light.type == LightType::spot || (!directional && light.attenuation != Vec3(1, 0, 0)),
      .attenuation = light.attenuation / Vec3(1, layout.scale, layout.scale * layout.scale),
      .spot = light.type == LightType::spot,
      .axis = backwards,
      .outer_cosine = static_cast<float>(outer),
      .fade_rate = static_cast<float>(1 / std::max(cos_degrees(light.inner_angle) - outer, 1e-20)),
  };
}

}  // namespace

Lighting::Lighting(const World& world, const View& view)
    : materials(world.materials()),
      lit_from_eye(world.is_lit_from_camera() && view.projection == Projection::perspective),
      blinn(world.scene().conventions.specular == SpecularModel::blinn),
      background(world.scene().background),
      mistakes(world.scene().mistakes),
      ray_start(static_cast<float>(mistakes.ray_start * world.layout().scale)) {
  if (world.is_lit_from_camera()) lamps.push_back(lamp_of({.position = view.eye}, world.layout()));
  for (const Light& light : world.scene().lights.value_or(std::vector<Light>())) {
    lamps.push_back(lamp_of(light, world.layout()));
  }
}

}  // namespace lambert
