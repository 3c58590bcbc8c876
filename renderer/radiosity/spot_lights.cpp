#include "renderer/radiosity/spot_lights.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer/base/portable_math.h"
#include "renderer/world/surfaces.h"

namespace lambert {
namespace {

constexpr int rays_per_beam = 4 * block_size;

/// Where a ray of a beam meets a surface.
struct Landing {
  glm::vec3 position;
  int facing;
  float patch_size;  ///< Small enough for the beam there.
};

/// Follows rays that are spread over the beam like a sunflower's seeds.
void add_landings(const Tracing& tracing, const Lamp& lamp, std::vector<Landing>& landings) {
  const double cosine = lamp.outer_cosine;
  const double radius = std::sqrt(1 - cosine * cosine);
  const Mat3 axes = basis_around(-Vec3(lamp.axis));
  // Floats tell nothing smaller apart here, such as a lamp from the ceiling that it sits on.
  const float grain = 0x1p-14F * largest(glm::abs(lamp.position));
  Rays rays{.kind = RayKind::bounce,
            .blocks = block_of(rays_per_beam) - 1,
            .start = grain,
            .origin = {},
            .direction = {},
            .reach = {}};
  for (int i = 0; i < rays_per_beam; ++i) {
    const double aside = radius * std::sqrt((i + 0.5) / rays_per_beam);
    const double degrees = 360 * glm::fract(i * std::numbers::phi);
    set_sample(rays.origin, i, lamp.position);
    set_sample(rays.direction, i,
               axes * Vec3(aside * cos_degrees(degrees), cosine, aside * sin_degrees(degrees)));
    rays.reach[i] = unlimited;
  }
  Hits hits;
  Surfaces surfaces;
  tracing.intersector.intersect(rays, hits);
  find_surfaces(tracing.world, rays, {.for_more_rays = true}, hits, surfaces);
  for_each_sample(surfaces.found, [&](int i) {
    landings.push_back({sample_of(surfaces.position, i), facing_of(sample_of(surfaces.lift, i)),
                        std::max(grain, static_cast<float>(radius / 2) * hits.distance[i])});
  });
}

}  // namespace

void cut_under_spot_lights(const Tracing& tracing, Patches& patches, std::size_t most_patches) {
  std::vector<Landing> landings;
  for (const Lamp& lamp : tracing.lighting.lamps) {
    if (lamp.spot && lamp.outer_cosine > 0 && lamp.outer_cosine < 1)
      add_landings(tracing, lamp, landings);
  }
  while (patches.all().size() < most_patches) {
    std::vector<std::int32_t> chosen;
    for (const Landing& landing : landings) {
      const std::int32_t index = patches.at(landing.position, landing.facing);
      if (index == no_patch) continue;
      const Patch& patch = patches.all()[index];
      if (!patch.is_split && patch.size > landing.patch_size) chosen.push_back(index);
    }
    std::ranges::sort(chosen);
    chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
    chosen.resize(std::min(chosen.size(), (most_patches - patches.all().size()) / 4));
    if (chosen.empty()) return;
    patches.split(chosen, tracing.control);
  }
}

}  // namespace lambert
