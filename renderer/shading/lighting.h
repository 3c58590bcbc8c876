#pragma once

#include <span>
#include <vector>

#include "renderer/world/world.h"

namespace lambert {

/// A light in render space.
struct Lamp {
  Color color;
  bool directional;
  glm::vec3 position;  ///< Of a directional light: the unit vector towards it.
  bool fades;          ///< With distance or with angle.
  glm::vec3 attenuation;
  bool spot;
  glm::vec3 axis;  ///< A unit vector against the way that the light travels.
  float outer_cosine;
  float fade_rate;  ///< 1 over the difference between the inner and outer cosines.
};

/// What the illumination model needs for one view.
struct Lighting {
  Lighting(const World& world, const View& view);

  std::span<const Paint> materials;
  std::vector<Lamp> lamps;
  /// The only lamp is the default one at the eye, which reaches all that the camera sees.
  bool lit_from_eye;
  bool blinn;
  Color background;
  KernelMistakes mistakes;
  float ray_start;  ///< That of `mistakes`, in render space.
};

}  // namespace lambert
