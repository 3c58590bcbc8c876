#include "renderer/explain/patches.h"

#include <algorithm>
#include <map>

#include "renderer/explain/terms.h"
#include "renderer/radiosity/indirect_light.h"

namespace lambert {
namespace {

constexpr std::size_t most_sources = 8;
/// Each outlook is one batch of rays, too few to measure a small patch by.
constexpr std::uint32_t outlooks_taken = 16;

PatchSummary summary_of(const World& world, const Solution& solution, std::int32_t index) {
  const Patch& patch = solution.patches().all()[index];
  const double scale = world.layout().scale;
  return {.index = index,
          .name = name_of(world, patch.primitive),
          .position = to_world(world, patch.site),
          .area = patch.area / (scale * scale),
          .direct = patch.direct,
          .indirect = patch.indirect};
}

std::vector<PatchSource> brightest_sources(const Tracing& tracing, const Solution& solution,
                                           const Patch& receiver) {
  std::map<std::int32_t, PatchSource> seen;
  for (std::uint32_t seed = 0; seed < outlooks_taken; ++seed) {
    const Outlook outlook = solution.outlook_of(receiver, seed, tracing.control);
    const float share = outlook.form_factor / outlooks_taken;
    for (const Outlook::Link& link : outlook.links) {
      PatchSource& source = seen[link.patch];
      source.patch = summary_of(tracing.world, solution, link.patch);
      source.form_factor += share;
      source.light += share * link.reflectance * (source.patch.direct + source.patch.indirect);
    }
  }
  std::vector<PatchSource> sources;
  sources.reserve(seen.size());
  for (const auto& [index, source] : seen) sources.push_back(source);
  std::ranges::stable_sort(sources, std::greater(), [](const PatchSource& source) {
    return source.light.r + source.light.g + source.light.b;
  });
  sources.resize(std::min(sources.size(), most_sources));
  return sources;
}

}  // namespace

void explain_radiosity(const Tracing& tracing, const Solution& solution, const Probe& probe,
                       const Color& color, SampleWorking& working) {
  working.ray.color = color;
  if (!working.ray.hit) return;
  const int lane = probe.lane;
  const Paint& paint = tracing.lighting.materials[probe.surfaces.material[lane]];
  Illumination& lit = working.ray.hit->illumination;
  lit.local = color;
  if (paint.unlit) return;

  lit.ambient = Color(0);
  if (!working.ray.hit->front) lit.emission = Color(0);
  for (LightTerms& light : lit.lights) light.specular = Color(0);
  Column3 received{};
  if (solution.has_indirect_light()) {
    add_indirect_light(tracing, solution, probe.rays, probe.surfaces, received);
  }
  lit.from_patches = paint.diffuse * paint.color * sample_of(probe.surfaces.tint, lane) *
                     sample_of(received, lane);
  if (!solution.emitters().lights.empty()) lit.from_emitters = glm::max(color - sum_of(lit), 0.0F);

  const std::int32_t index =
      solution.patches().at(probe.position(), facing_of(sample_of(probe.surfaces.lift, lane)));
  if (index == no_patch) return;
  working.patch = summary_of(tracing.world, solution, index);
  working.sources = brightest_sources(tracing, solution, solution.patches().all()[index]);
}

}  // namespace lambert
