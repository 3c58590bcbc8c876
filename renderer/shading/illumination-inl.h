// The illumination model of all renderers:
//
//   local = emission + Iₐ·Kₐ·B + Σ Iᵢ/(c + l·d + q·d²) · (K_d·B·(N·L) + Kₛ·max(R·V, 0)^g)

#if defined(LAMBERT_SHADING_ILLUMINATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SHADING_ILLUMINATION_INL_H
#undef LAMBERT_SHADING_ILLUMINATION_INL_H
#else
#define LAMBERT_SHADING_ILLUMINATION_INL_H
#endif

#include "renderer/shading/lighting.h"
#include "renderer/simd/math-inl.h"
#include "renderer/simd/vector-inl.h"
#include "renderer/world/surfaces.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Calls `visit(lanes, paint)` once for each material among the `active` lanes. The numbers of the
/// lanes' materials start at `material`.
template <class Visit>
HWY_INLINE void for_each_paint(std::span<const Paint> materials, const std::int32_t& material,
                               std::uint32_t active, Visit visit) {
  while (active != 0) {
    const std::int32_t index = (&material)[__builtin_ctz(active)];
    const Mask lanes = mask_of(active) & equal(load(material), index);
    visit(lanes, materials[index]);
    active ^= bits_of(lanes);
  }
}

/// Not normalised: it ends at the lamp, unless that is directional.
HWY_INLINE Float3 towards(const Lamp& lamp, const Float3& position) {
  return lamp.directional ? Float3(lamp.position) : lamp.position - position;
}

/// The share of a lamp's light that is left after a spot's cone and the fading with distance.
HWY_INLINE Float strength(const Lamp& lamp, const Float3& to_lamp, Float distance) {
  const glm::vec3& k = lamp.attenuation;
  const Float cone =
      lamp.spot
          ? smoothstep((dot(to_lamp, lamp.axis) / distance - lamp.outer_cosine) * lamp.fade_rate)
          : 1.0F;
  return cone / (k.x + (k.y + k.z * distance) * distance);
}

/// R·V, or N·H for Blinn, from the cosines between the unit vectors.
HWY_INLINE Float highlight_cosine(bool blinn, Float n_dot_l, Float n_dot_v, Float l_dot_v) {
  if (blinn) return (n_dot_l + n_dot_v) / sqrt(2.0F + 2.0F * l_dot_v);  // H = (L + V)/|L + V|
  return 2.0F * n_dot_l * n_dot_v - l_dot_v;                            // R = 2(N·L)N − L
}

struct LitPoint {
  Float3 position;
  Float3 normal;  ///< Of unit length, on the viewer's side.
  Float3 sight;   ///< From the viewer to the point, of any length.
};

HWY_INLINE LitPoint lit_point(const Rays& rays, const Surfaces& surfaces, int i) {
  return {load(surfaces.position, i), load(surfaces.normal, i), load(rays.direction, i)};
}

/// cosine^g, by repeated squaring where g is a whole number.
HWY_INLINE Float highlight(const Paint& paint, Float cosine) {
  if (paint.whole_shininess == 0) return pow(cosine, paint.shininess);
  Float result = 1.0F;
  for (int rest = paint.whole_shininess; rest > 1; rest /= 2, cosine = cosine * cosine) {
    if ((rest & 1) != 0) result = result * cosine;
  }
  return result * cosine;
}

/// The sums over the lights, which K_d·B and Kₛ then multiply.
struct LightSums {
  Float3 diffuse;
  Float3 specular;
};

/// `reaches(k)` gives the lanes that lamp k is not hidden from.
template <class Reaches>
HWY_INLINE LightSums sum_lights(const Lighting& lighting, const Paint& paint, const LitPoint& point,
                                Mask active, Reaches reaches) {
  const bool shiny = paint.highlight_cutoff <= 1;
  const Float3& n = point.normal;
  const Float3 v = shiny ? -normalize(point.sight) : n;
  const Float n_dot_v = dot(n, v);

  LightSums sums{Float3(0.0F), Float3(0.0F)};
  for (std::size_t k = 0; const Lamp& lamp : lighting.lamps) {
    // L is to_lamp/distance.
    const Float3 to_lamp = towards(lamp, point.position);
    const Float distance = sqrt(dot(to_lamp, to_lamp));
    const Float per_distance = 1.0F / distance;
    const Float n_dot_l = dot(n, to_lamp) * per_distance;
    const Float share = lamp.fades ? strength(lamp, to_lamp, distance) : 1.0F;
    const Mask lit = active & reaches(k++) & (n_dot_l > 0.0F);
    sums.diffuse += lamp.color * select(lit, share * n_dot_l, 0.0F);
    if (lighting.mistakes.unclamped_cosine) [[unlikely]]
      sums.diffuse += lamp.color * (share * min(n_dot_l, 0.0F));

    if (!shiny) continue;
    const Float cosine =
        highlight_cosine(lighting.blinn, n_dot_l, n_dot_v, dot(to_lamp, v) * per_distance);
    const Mask gleams = lit & (cosine >= paint.highlight_cutoff);
    if (any(gleams))
      sums.specular +=
          lamp.color * select(gleams, share * highlight(paint, saturate(cosine)), 0.0F);
  }
  return sums;
}

/// `tint` is the vertex colour times the texture.
HWY_INLINE Float3 local_color(const Paint& paint, const Float3& tint, const LightSums& light) {
  const Float3 base = paint.color * tint;
  return paint.emission + base * (paint.ambient + paint.diffuse * light.diffuse) +
         paint.specular * light.specular;
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
