#pragma once

#include "tests/reference/surface.h"

namespace lambert::reference {

/// One light, as a point receives it when nothing is in the way.
struct Arrival {
  Vec3 to_light;  ///< The unit vector L.
  double distance;
  Rgb strength;
};

Arrival light_at(const Light& light, const Vec3& position);

/// One light's diffuse and specular terms. `base` is the base colour B.
Rgb reflected_light(const Material& material, const Rgb& base, const Arrival& light,
                    const Vec3& normal, const Vec3& to_viewer, SpecularModel model);

}  // namespace lambert::reference
