// Texture look-ups.

#if defined(LAMBERT_SHADING_TEXTURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SHADING_TEXTURE_INL_H
#undef LAMBERT_SHADING_TEXTURE_INL_H
#else
#define LAMBERT_SHADING_TEXTURE_INL_H
#endif

#include "renderer/simd/vector-inl.h"
#include "renderer/world/world.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

struct Texel {
  Float3 color;
  Mask solid;  ///< Not a hole.
};

/// White where a lane's material has no texture. The coordinates are `uv.x` and `uv.y`.
Texel texel_at(const World& world, const Int& material, const Mask& active, const Float3& uv);

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
