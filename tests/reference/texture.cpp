#include "tests/reference/texture.h"

#include <algorithm>
#include <cmath>

namespace lambert::reference {
namespace {

std::size_t wrapped(double index, int size, Wrap wrap) {
  if (wrap == Wrap::repeat) index = glm::mod<double>(index, size);
  if (wrap == Wrap::mirror) {
    index = glm::mod<double>(index, 2 * size);
    index = std::min(index, 2 * size - 1 - index);
  }
  return static_cast<std::size_t>(std::clamp<double>(index, 0, size - 1));
}

/// `cell` is whole, and counts from the bottom left. The colour is multiplied by alpha, so that a
/// hole's own colour does not bleed into its rim.
glm::dvec4 fetch(const ImageTexture& texture, const Vec2& cell, Gamma gamma) {
  const TextureImage& image = *texture.image;
  const std::size_t row = image.height - 1 - wrapped(cell.y, image.height, texture.wrap_v);
  const std::size_t column = wrapped(cell.x, image.width, texture.wrap_u);
  glm::dvec4 value(0);
  for (int channel = 0; channel < 4; ++channel) {
    value[channel] = image.rgba[4 * (row * image.width + column) + channel] / 255.0;
    if (gamma == Gamma::srgb && channel < 3) value[channel] = decode_srgb(value[channel]);
  }
  const double alpha = image.has_holes ? value.a : 1;
  return {Rgb(value) * alpha, alpha};
}

glm::dvec4 filtered(const ImageTexture& texture, const Vec2& uv, Gamma gamma) {
  const Vec2 place = uv * Vec2(texture.image->width, texture.image->height);
  if (texture.filter == Filter::nearest) return fetch(texture, glm::floor(place), gamma);

  const Vec2 cell = glm::floor(place - 0.5);
  const Vec2 share = place - 0.5 - cell;
  const auto along_row = [&](double up) {
    return glm::mix(fetch(texture, cell + Vec2(0, up), gamma),
                    fetch(texture, cell + Vec2(1, up), gamma), share.x);
  };
  return glm::mix(along_row(0), along_row(1), share.y);
}

}  // namespace

Texel texel_at(const Material& material, const Vec2& uv, Gamma gamma) {
  if (const auto* checker = std::get_if<Checker>(&material.texture)) {
    const Vec2 cell = glm::floor(uv * static_cast<double>(checker->scale));
    return {std::fmod(cell.x + cell.y, 2) == 0 ? checker->even : checker->odd};
  }
  if (const auto* texture = std::get_if<ImageTexture>(&material.texture)) {
    const glm::dvec4 value = filtered(*texture, uv, gamma);
    return {Rgb(value) / value.a, value.a < 0.5};
  }
  return {};
}

double decode_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double encode_srgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace lambert::reference
