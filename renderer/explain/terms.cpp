#include "renderer/explain/terms.h"

#include "renderer/shading/illuminate.h"

namespace lambert {
namespace {

Paint with_only(Color Paint::* term, Paint paint) {
  const Color kept = paint.*term;
  paint.emission = paint.ambient = paint.diffuse = paint.specular = Color(0);
  paint.*term = kept;
  return paint;
}

}  // namespace

TermSplitter::TermSplitter(const ViewContext& context)
    : context_(context), paints_(context.world.materials()), lighting_(context.lighting) {
  lighting_.materials = paints_;
}

Illumination TermSplitter::split(const Probe& probe, const SurfaceOptions& options,
                                 std::span<const SampleSet> reached, const Vec3& lit_at) {
  const std::int32_t material = probe.surfaces.material[probe.lane];
  const Paint& paint = context_.world.materials()[material];
  const auto term = [&](Color Paint::* which, std::span<const SampleSet> lit) {
    paints_[material] = with_only(which, paint);
    return shade(probe, options, lit);
  };

  const bool from_the_eye = probe.rays.kind == RayKind::camera && context_.viewport.perspective;
  Illumination found{
      .position = to_world(context_.world, lit_at),
      .n = sample_of(probe.surfaces.normal, probe.lane),
      .v = unit_or_zero(from_the_eye ? probe.origin() - lit_at : -probe.direction())};
  lighting_.lamps.clear();
  found.emission = term(&Paint::emission, {});
  found.ambient = term(&Paint::ambient, {});
  for (std::size_t k = 0; k < context_.lighting.lamps.size() && !paint.unlit; ++k) {
    lighting_.lamps = {context_.lighting.lamps[k]};
    const auto lit = reached.empty() ? reached : reached.subspan(k, 1);
    LightTerms& light = found.lights.emplace_back(aim_at(lighting_.lamps.front(), lit_at, found));
    light.diffuse = term(&Paint::diffuse, lit);
    light.specular = term(&Paint::specular, lit);
  }
  return found;
}

Color TermSplitter::shade(const Probe& probe, SurfaceOptions options,
                          std::span<const SampleSet> reached) const {
  Column3 colors;
  if (probe.surfaces.prelit.blocks == 0) {
    illuminate(lighting_, probe.rays, probe.surfaces, reached, colors);
  } else {
    // The vertices were lit when the surface was found, so it is found again.
    Probe relit = probe;
    options.vertex_lighting = &lighting_;
    find_surfaces(context_.world, relit.rays, options, relit.hits, relit.surfaces);
    illuminate(lighting_, relit.rays, relit.surfaces, reached, colors);
  }
  return sample_of(colors, probe.lane);
}

LightTerms TermSplitter::aim_at(const Lamp& lamp, const Vec3& point, const Illumination& at) const {
  const Vec3 to_lamp = lamp.directional ? Vec3(lamp.position) : Vec3(lamp.position) - point;
  const Vec3 l = unit_or_zero(to_lamp);
  return {.l = l,
          .r = 2 * glm::dot(at.n, l) * at.n - l,
          .h = unit_or_zero(l + at.v),
          .distance =
              lamp.directional ? infinity : glm::length(to_lamp) / context_.world.layout().scale};
}

Color sum_of(const Illumination& illumination) {
  Color sum = illumination.emission + illumination.ambient;
  for (const LightTerms& light : illumination.lights) sum += light.diffuse + light.specular;
  for (const auto& more :
       {illumination.clamped, illumination.from_emitters, illumination.from_patches}) {
    sum += more.value_or(Color(0));
  }
  return sum;
}

}  // namespace lambert
