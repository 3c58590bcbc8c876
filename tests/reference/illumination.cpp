#include "tests/reference/illumination.h"

#include <algorithm>
#include <cmath>

namespace lambert::reference {
namespace {

double share_of_spot(const Light& spot, const Vec3& to_light) {
  const double cosine = glm::dot(-to_light, glm::normalize(spot.direction));
  const double inner = std::cos(glm::radians(spot.inner_angle));
  const double outer = std::cos(glm::radians(spot.outer_angle));
  if (cosine >= inner) return 1;
  return cosine <= outer ? 0 : glm::smoothstep(outer, inner, cosine);
}

}  // namespace

Arrival light_at(const Light& light, const Vec3& position) {
  if (light.type == LightType::directional) {
    return {-glm::normalize(light.direction), infinity, light.color};
  }
  const double d = glm::distance(light.position, position);
  const Vec3 to_light = (light.position - position) / d;
  const double share = light.type == LightType::spot ? share_of_spot(light, to_light) : 1;
  return {to_light, d, Rgb(light.color) * share / glm::dot(light.attenuation, Vec3(1, d, d * d))};
}

Rgb reflected_light(const Material& material, const Rgb& base, const Arrival& light,
                    const Vec3& normal, const Vec3& to_viewer, SpecularModel model) {
  const double cosine = glm::dot(normal, light.to_light);
  if (cosine <= 0) return Rgb(0);
  const double alignment = model == SpecularModel::phong
                               ? glm::dot(2 * cosine * normal - light.to_light, to_viewer)
                               : glm::dot(normal, glm::normalize(light.to_light + to_viewer));
  const double highlight = std::pow(std::max(alignment, 0.0), material.shininess);
  return light.strength *
         (Rgb(material.diffuse) * base * cosine + Rgb(material.specular) * highlight);
}

}  // namespace lambert::reference
