#include "renderer/radiosity/gather.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer/base/portable_math.h"
#include "renderer/radiosity/direct_light.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/radiosity/gather.cpp"
#include <hwy/foreach_target.h>

#include "renderer/trace/departure-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A sunflower's seeds on the unit disc, raised to the hemisphere about y. Each ring of them is
/// sorted by angle, so that the rays of a block stay together.
Column3 spread_directions() {
  std::array<Vec2, batch_size> seeds{};
  for (int i = 0; i < batch_size; ++i)
    seeds[i] = {(i + 0.5) / batch_size, glm::fract(i * std::numbers::phi)};
  for (const auto& [first, end] : {std::pair(0, 48), std::pair(48, 144), std::pair(144, 256)}) {
    std::ranges::sort(seeds.begin() + first, seeds.begin() + end, {},
                      [](const Vec2& seed) { return seed.y; });
  }
  Column3 directions{};
  for (int i = 0; i < batch_size; ++i) {
    const double radius = std::sqrt(seeds[i].x);
    directions[0][i] = static_cast<float>(radius * cos_degrees(360 * seeds[i].y));
    directions[1][i] = static_cast<float>(std::sqrt(1 - seeds[i].x));
    directions[2][i] = static_cast<float>(radius * sin_degrees(360 * seeds[i].y));
  }
  return directions;
}

void cast_from(const Patch& from, std::uint32_t seed, Rays& rays) {
  static const Column3 directions = spread_directions();
  const glm::mat3 axes = basis_around(unit_or_zero(from.normal)) *
                         Mat3(rotation({0, 1, 0}, 360 * glm::fract(seed * std::numbers::sqrt2)));
  rays.kind = RayKind::bounce;
  rays.blocks = all_blocks;
  rays.start = 0;
  for (const int i : VectorsIn(all_blocks)) {
    // A smooth normal can tip a ray into the surface, from which it is mirrored out again.
    const Float3 direction = transform(axes, load(directions, i));
    const Float sinking = min(dot(direction, from.face_normal), 0.0F);
    store(from.origin, rays.origin, i);
    store(direction - from.face_normal * (2.0F * sinking), rays.direction, i);
    store(Float(unlimited), rays.reach[i]);
  }
}

/// Finds the patch at each surface, and aims a ray from there at the patch's beacon.
void aim_at_beacons(const Patches& patches, std::int32_t first_unknown, const Rays& rays,
                    const Surfaces& surfaces, Column<std::int32_t>& met, Rays& checks) {
  checks.kind = RayKind::shadow;
  checks.blocks = surfaces.found.blocks;
  checks.start = 0;
  for (const int i : VectorsIn(checks.blocks)) {
    store(just_before(rays, surfaces, i), checks.origin, i);
    store(Float(no_ray), checks.reach[i]);
  }
  const std::span<const Patch> all = patches.all();
  for_each_sample(surfaces.found, [&](int i) {
    const std::int32_t patch = patches.at(sample_of(surfaces.position, i),
                                          facing_of(sample_of(surfaces.lift, i)), first_unknown);
    met[i] = patch;
    if (patch == no_patch) return;
    set_sample(checks.direction, i, all[patch].beacon - sample_of(checks.origin, i));
    checks.reach[i] = past_beacon;
  });
}

/// Seen from close by, the edge of a shadow across a patch matters, so there the direct light is
/// found at the very points that the rays met.
Color direct_light_reflected(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                             const Surfaces& surfaces) {
  if (surfaces.found.blocks == 0) return Color(0);
  Column3 reflectances;
  for_each_sample(surfaces.found, [&](int i) {
    set_sample(reflectances, i, reflectance_at(tracing.world, surfaces, i));
  });
  return sum_direct_light(tracing, emitters, rays, surfaces, reflectances);
}

/// From close by, a patch is too large to count as a point, and the rays find it well enough.
bool is_aimed_at(const Patch& source, const Patch& from) {
  return source.glares && glm::distance(source.origin, from.origin) > 2 * source.size;
}

Color glare_on(const Tracing& tracing, const Patches& patches, const Patch& from) {
  const std::span<const std::int32_t> sources = patches.glaring();
  Rays rays{
      .kind = RayKind::shadow, .blocks = 0, .start = 0, .origin = {}, .direction = {}, .reach = {}};
  std::array<Color, batch_size> light;
  for (int i = 0; i < std::ssize(sources); ++i) {
    const Patch& source = patches.all()[sources[i]];
    const glm::vec3 way = source.origin - from.origin;
    const float r2 = glm::dot(way, way);
    const float cosines = std::max(glm::dot(from.normal, way), 0.0F) *
                          std::max(-glm::dot(source.normal, way), 0.0F) / r2;
    if (!is_aimed_at(source, from) || cosines == 0) continue;
    light[i] = source.reflectance * source.direct *
               (cosines * source.area / (std::numbers::pi_v<float> * r2));
    set_sample(rays.origin, i, from.origin);
    set_sample(rays.direction, i, source.beacon - from.origin);
    rays.reach[i] = past_beacon;
    rays.blocks |= block_of(i);
  }
  Hits blockers;
  tracing.intersector.intersect(rays, blockers);
  Color sum(0);
  for (int i = 0; i < std::ssize(sources); ++i) {
    if (rays.reach[i] > 0 && blockers.primitive[i] == no_hit) sum += light[i];
  }
  return sum;
}

Outlook outlook_from(const Tracing& tracing, const Emitters& emitters, const Patches& patches,
                     std::int32_t first_unknown, const Patch& from, std::uint32_t seed) {
  Rays rays;
  Hits hits;
  Surfaces surfaces;
  cast_from(from, seed, rays);
  tracing.intersector.intersect(rays, hits);
  find_surfaces(tracing.world, rays, {.for_more_rays = true}, hits, surfaces);

  Column<std::int32_t> met;
  Rays checks;
  Hits blockers;
  aim_at_beacons(patches, first_unknown, rays, surfaces, met, checks);
  tracing.intersector.intersect(checks, blockers);

  Outlook outlook;
  const int found = surfaces.found.count();
  outlook.links.reserve(found);
  SampleSet near;
  Color from_afar(0);
  int far_links = 0;
  for_each_sample(surfaces.found, [&](int i) {
    const Paint& paint = tracing.world.materials()[surfaces.material[i]];
    if (emitters.found_by_rays[surfaces.material[i]] && surfaces.from_front.has(i))
      outlook.first_light += paint.emission;
    if (hits.distance[i] < from.size) outlook.crowding += 1.0F / batch_size;
    const bool aimed_at = met[i] != no_patch && is_aimed_at(patches.all()[met[i]], from);
    const bool is_near =
        !aimed_at && (met[i] == no_patch || hits.distance[i] < 2 * patches.all()[met[i]].size);
    if (is_near) near.add(i, 1);
    if (met[i] == no_patch || blockers.primitive[i] != no_hit) return;
    outlook.links.push_back({met[i], reflectance_at(tracing.world, surfaces, i)});
    if (is_near) return;
    if (!aimed_at)
      from_afar += outlook.links.back().reflectance * patches.all()[met[i]].direct_from_afar;
    ++far_links;
  });

  // A ray that found no patch of its own room leaves its share to the others, so no light is lost.
  const auto share = [](int rays_cast, std::size_t links) {
    return static_cast<float>(rays_cast) / static_cast<float>(std::max<std::size_t>(links, 1));
  };
  outlook.form_factor = share(found, outlook.links.size()) / batch_size;
  outlook.first_light += from_afar * share(found - near.count(), far_links);
  surfaces.found = near;
  outlook.first_light += direct_light_reflected(tracing, emitters, rays, surfaces);
  outlook.first_light = outlook.first_light / float{batch_size} + glare_on(tracing, patches, from);
  return outlook;
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

Outlook look_around(const Tracing& tracing, const Emitters& emitters, const Patches& patches,
                    std::int32_t first_unknown, const Patch& from, std::uint32_t seed) {
  return LAMBERT_KERNEL(outlook_from)(tracing, emitters, patches, first_unknown, from, seed);
}

}  // namespace lambert
#endif
