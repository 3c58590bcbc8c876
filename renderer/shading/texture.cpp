#include <array>

#include "renderer/base/portable_math.h"
#include "renderer/base/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/shading/texture.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/illumination-inl.h"
#include "renderer/shading/texture-inl.h"
#include "renderer/simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// Into 0 … size − 1, also from NaN or infinity.
HWY_INLINE Int wrap(Float texel, int size, Wrap mode) {
  const auto period = static_cast<float>(mode == Wrap::mirror ? 2 * size : size);
  if (mode != Wrap::clamp) texel = texel - period * floor((texel + 0.5F) * (1 / period));
  if (mode == Wrap::mirror) texel = min(texel, period - 1.0F - texel);
  return to_int(clamp(texel, 0.0F, static_cast<float>(size - 1)));
}

const float* srgb_table() {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> values{};
    for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(srgb_to_linear(i / 255.0));
    return values;
  }();
  return table.data();
}

struct Texel {
  Float3 color;
  Mask solid;  ///< Not a hole.
};

/// The texels around a point, and how far it lies between them. The nearest filter has one.
struct Footprint {
  std::array<Int, 4> texels;
  Float across;
  Float up;
};

class ImageSampler {
 public:
  ImageSampler(const ImageTexture& texture, Gamma gamma)
      : texture_(texture),
        image_(*texture.image),
        decoding_(gamma == Gamma::srgb ? srgb_table() : nullptr) {}

  HWY_INLINE void locate(const Float3& uv, Footprint& footprint) const {
    const Float x = uv.x * static_cast<float>(image_.width);
    const Float y = uv.y * static_cast<float>(image_.height);
    if (texture_.filter == Filter::nearest) {
      footprint.texels.fill(row(floor(y)) + column(floor(x)));
      return;
    }
    const Float left = floor(x - 0.5F);
    const Float below = floor(y - 0.5F);
    const std::array<Int, 2> columns{column(left), column(left + 1.0F)};
    const std::array<Int, 2> rows{row(below), row(below + 1.0F)};
    footprint = {
        {rows[0] + columns[0], rows[0] + columns[1], rows[1] + columns[0], rows[1] + columns[1]},
        saturate(x - 0.5F - left),
        saturate(y - 0.5F - below)};
  }

  HWY_INLINE void prefetch(const Footprint& footprint) const {
    for (const int corner : {0, 2}) {
#pragma GCC unroll 16
      for (const std::int32_t texel : unpack(footprint.texels[corner]))
        lambert::prefetch(words() + texel);
    }
  }

  HWY_INLINE Texel read(const Footprint& footprint) const {
    if (texture_.filter == Filter::linear) return blend_four(footprint);
    const Int rgba = fetch(footprint.texels[0]);
    return {color_of(rgba), is_solid(alpha_of(rgba))};
  }

 private:
  HWY_INLINE Texel blend_four(const Footprint& footprint) const {
    const auto& [texels, across, up] = footprint;
    const std::array rgba{fetch(texels[0]), fetch(texels[1]), fetch(texels[2]), fetch(texels[3])};
    if (!image_.has_holes) {
      return {mix(mix(color_of(rgba[0]), color_of(rgba[1]), across),
                  mix(color_of(rgba[2]), color_of(rgba[3]), across), up),
              every_lane(true)};
    }
    // A hole's colour is arbitrary, and must not bleed into its rim.
    Float3 color(0.0F);
    Float alpha = 0.0F;
    for (int k = 0; k < 4; ++k) {
      const Float weight =
          (k % 2 == 0 ? 1.0F - across : across) * (k < 2 ? 1.0F - up : up) * alpha_of(rgba[k]);
      color += color_of(rgba[k]) * weight;
      alpha = alpha + weight;
    }
    return {color * (1.0F / max(alpha, 1.0F)), is_solid(alpha)};
  }

  HWY_INLINE Int column(Float x) const { return wrap(x, image_.width, texture_.wrap_u); }
  HWY_INLINE Int row(Float y) const {
    return (image_.height - 1 - wrap(y, image_.height, texture_.wrap_v)) * image_.width;
  }
  const std::int32_t* words() const {
    return reinterpret_cast<const std::int32_t*>(image_.rgba.data());
  }
  HWY_INLINE Int fetch(Int index) const { return gather(words(), index); }

  HWY_INLINE Float decode(Int bits) const {
    const Int byte = bits & 255;
    return decoding_ != nullptr ? gather(decoding_, byte) : to_float(byte) * (1 / 255.0F);
  }
  HWY_INLINE Float3 color_of(Int rgba) const {
    return {decode(rgba), decode(rgba >> 8), decode(rgba >> 16)};
  }
  HWY_INLINE static Float alpha_of(Int rgba) { return to_float((rgba >> 24) & 255); }
  HWY_INLINE Mask is_solid(Float alpha) const {
    return alpha >= (image_.has_holes ? 127.5F : 0.0F);
  }

  const ImageTexture& texture_;
  const TextureImage& image_;
  const float* decoding_;
};

HWY_INLINE Float3 checker_color(const Checker& checker, const Float3& uv) {
  const Float half = (floor(uv.x * checker.scale) + floor(uv.y * checker.scale)) * 0.5F;
  return select(half > floor(half), checker.odd, checker.even);
}

}  // namespace

Mask solid_at(const World& world, const Int& material, const Mask& active, const Float3& uv) {
  Mask solid = active;
  const auto numbers = unpack(material);
  for_each_paint(world.materials(), numbers[0], bits_of(active),
                 [&](Mask lanes, const Paint& paint) {
                   if (!paint.has_holes()) return;
                   const ImageSampler sampler(std::get<ImageTexture>(*paint.texture), Gamma::none);
                   Footprint footprint;
                   sampler.locate(uv, footprint);
                   solid &= sampler.read(footprint).solid | !lanes;
                 });
  return solid;
}

void apply_textures(const World& world, std::span<const TextureLookup> lookups,
                    Surfaces& surfaces) {
  const auto apply = [&](const TextureLookup& lookup, Mask lanes, const Float3& texel) {
    const Float3& black = lookup.under_black;
    store_where(lanes, black + (load(surfaces.tint, lookup.i) - black) * texel, surfaces.tint,
                lookup.i);
  };
  struct Pending {
    const TextureLookup* lookup;
    const ImageTexture* texture;
    Mask lanes;
    Footprint footprint;
  };
  std::array<Pending, most_lookups * lane_count> pending;
  std::size_t count = 0;
  const Gamma gamma = world.scene().conventions.gamma;
  for (const TextureLookup& lookup : lookups) {
    for_each_paint(world.materials(), surfaces.material[lookup.i], lookup.lanes,
                   [&](Mask lanes, const Paint& paint) {
                     if (const auto* checker = std::get_if<Checker>(paint.texture)) {
                       apply(lookup, lanes, checker_color(*checker, lookup.uv));
                     } else if (const auto* texture = std::get_if<ImageTexture>(paint.texture)) {
                       Pending& next = pending[count++];
                       next.lookup = &lookup;
                       next.texture = texture;
                       next.lanes = lanes;
                       const ImageSampler sampler(*texture, gamma);
                       sampler.locate(lookup.uv, next.footprint);
                       sampler.prefetch(next.footprint);
                     }
                   });
  }
  for (const Pending& next : std::span(pending.data(), count)) {
    apply(*next.lookup, next.lanes, ImageSampler(*next.texture, gamma).read(next.footprint).color);
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
