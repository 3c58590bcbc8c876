#include "renderer/shading/paint.h"

#include "renderer/base/portable_math.h"

namespace lambert {

// An unlit surface is one that full ambient light falls on, and nothing else.
Paint::Paint(const Material& material, const Scene& scene)
    : color(material.color), unlit(material.unlit), ior(material.ior), texture(&material.texture) {
  if (unlit) return;
  emission = material.emission;
  ambient = scene.ambient * material.ambient;
  diffuse = material.diffuse;
  specular = material.specular;
  shininess = material.shininess;
  if (specular != Color(0)) {
    if (shininess <= 256 && shininess == glm::floor(shininess))
      whole_shininess = static_cast<int>(shininess);
    highlight_cutoff = shininess > 0 ? static_cast<float>(power(2, -22 / shininess)) : -2;
  }
  mirror_share = material.reflectivity;
  glass_share = material.transparency;
  if (scene.conventions.reflection == Reflection::blend) {
    local_share = (1.0F - material.reflectivity) * (1.0F - material.transparency);
    glass_share *= 1.0F - material.reflectivity;
  }
}

}  // namespace lambert
