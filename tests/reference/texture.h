#pragma once

#include "tests/reference/surface.h"

namespace lambert::reference {

struct Texel {
  Rgb color{1};
  bool hole = false;
};

/// White where the material has no texture.
Texel texel_at(const Material& material, const Vec2& uv, Gamma gamma);

double decode_srgb(double encoded);
double encode_srgb(double linear);

}  // namespace lambert::reference
