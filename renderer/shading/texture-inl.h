// Texture look-ups.

#if defined(LAMBERT_SHADING_TEXTURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SHADING_TEXTURE_INL_H
#undef LAMBERT_SHADING_TEXTURE_INL_H
#else
#define LAMBERT_SHADING_TEXTURE_INL_H
#endif

#include "renderer/simd/vector-inl.h"
#include "renderer/world/surfaces.h"
#include "renderer/world/world.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// The `active` lanes that are not in a hole. The coordinates are `uv.x` and `uv.y`.
Mask solid_at(const World& world, const Int& material, const Mask& active, const Float3& uv);

/// Some lanes of the vector from sample `i`, whose tint is still that under a white texel.
struct TextureLookup {
  int i;
  std::uint32_t lanes;
  Float3 uv;
  Float3 under_black;
};

inline constexpr std::size_t most_lookups = 8;

/// Texels are seldom in the cache, so those of several vectors are asked for before any is read.
void apply_textures(const World& world, std::span<const TextureLookup> lookups, Surfaces& surfaces);

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
