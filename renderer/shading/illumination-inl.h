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

/// Calls `visit(lanes, paint)` once for each material among the `active` lanes.
template <class Visit>
HWY_INLINE void for_each_paint(std::span<const Paint> materials, Int material, Mask active,
                               Visit visit) {
  while (any(active)) {
    const std::int32_t index = first_of(active, material);
    const Mask lanes = active & equal(material, index);
    visit(lanes, materials[index]);
    active = active ^ lanes;
  }
}

/// Not normalised: it ends at the lamp, unless that is directional.
HWY_INLINE Float3 towards(const Lamp& lamp, const Float3& position) {
  return lamp.directional ? Float3(lamp.position) : lamp.position - position;
}

/// The share of a lamp's light that arrives from the unit direction `l`.
HWY_INLINE Float strength(const Lamp& lamp, const Float3& l, Float distance) {
  Float share = 1.0F;
  if (lamp.spot) share = smoothstep((dot(l, lamp.axis) - lamp.outer_cosine) * lamp.fade_rate);
  if (lamp.fades) {
    const glm::vec3& k = lamp.attenuation;
    share = share / (k.x + (k.y + k.z * distance) * distance);
  }
  return share;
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
  Int material;
};

HWY_INLINE LitPoint lit_point(const Rays& rays, const Surfaces& surfaces, int i) {
  return {load(surfaces.position, i), load(surfaces.normal, i), load(rays.direction, i),
          load(surfaces.material[i])};
}

/// The sums over the lights, which K_d·B and Kₛ then multiply.
struct LightSums {
  Float3 diffuse;
  Float3 specular;
};

/// `reaches(k)` gives the lanes that lamp k is not hidden from.
template <class Reaches>
HWY_INLINE LightSums sum_lights(const Lighting& lighting, const LitPoint& point, Mask active,
                                Reaches reaches) {
  Float shininess = 1.0F;
  Float cutoff = 2.0F;
  for_each_paint(lighting.materials, point.material, active, [&](Mask lanes, const Paint& paint) {
    shininess = select(lanes, paint.shininess, shininess);
    cutoff = select(lanes, paint.highlight_cutoff, cutoff);
  });
  const bool shiny = any(cutoff < 2.0F);
  const Float3& n = point.normal;
  const Float3 v = shiny ? -normalize(point.sight) : n;

  LightSums sums{Float3(0.0F), Float3(0.0F)};
  for (std::size_t k = 0; k < lighting.lamps.size(); ++k) {
    const Lamp& lamp = lighting.lamps[k];
    const Float3 to_lamp = towards(lamp, point.position);
    const Mask facing = active & (dot(n, to_lamp) > 0.0F);
    const Mask lit = facing & reaches(k);
    const Mask diffuse = lighting.mistakes.unclamped_cosine ? lit | (active ^ facing) : lit;
    if (none(diffuse)) continue;
    const Float distance = sqrt(dot(to_lamp, to_lamp));
    const Float3 l = to_lamp * (1.0F / distance);
    const Float n_dot_l = dot(n, l);
    const Float share = strength(lamp, l, distance);
    sums.diffuse += lamp.color * select(diffuse, share * n_dot_l, 0.0F);

    if (!shiny) continue;
    const Float cosine = saturate(highlight_cosine(lighting.blinn, n_dot_l, dot(n, v), dot(l, v)));
    const Mask gleams = lit & (cosine >= cutoff);
    if (any(gleams)) {
      sums.specular += lamp.color * select(gleams, share * pow(cosine, shininess), 0.0F);
    }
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
