#pragma once

#include <vector>

#include "renderer/radiosity/emitters.h"
#include "renderer/radiosity/patches.h"
#include "renderer/trace/tracing.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// No surface passes on more of the light that it receives, so every scene settles.
inline constexpr float highest_reflectance = 0.99F;

inline Color reflectance_at(const World& world, const Surfaces& surfaces, int i) {
  const Paint& paint = world.materials()[surfaces.material[i]];
  return glm::clamp(paint.diffuse * paint.color * sample_of(surfaces.tint, i), 0.0F,
                    highest_reflectance);
}

/// What a patch sees: its row of the matrix of form factors, without the zeros.
struct Outlook {
  /// One ray's find. A patch that fills more of the view has more of them.
  struct Link {
    std::int32_t patch;
    Color reflectance;  ///< At the point that the ray met.
  };

  std::vector<Link> links;
  float form_factor = 0;  ///< Of each link.
  /// What the first pass brings: direct light after one bounce, and the emitters not aimed at.
  Color first_light{0};
  float crowding = 0;

  /// The light that arrives when each patch has received `light_of(patch)`.
  template <class LightOf>
  Color reflected(LightOf light_of) const {
    Color sum(0);
    for (const Link& link : links) sum += link.reflectance * light_of(link.patch);
    return sum * form_factor;
  }

  Color all_light(const Patches& patches) const {
    return first_light + reflected([&](std::int32_t other) { return patches.all()[other].sent; });
  }
};

/// Casts a batch of rays from a patch, spread by the cosine so that each stands for the same form
/// factor (Nusselt's analogue). It sees the patches before `first_unknown`; `seed` turns the rays.
Outlook look_around(const Tracing& tracing, const Emitters& emitters, const Patches& patches,
                    std::int32_t first_unknown, const Patch& from, std::uint32_t seed);

}  // namespace lambert
