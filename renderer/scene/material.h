#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "renderer/base/buffer.h"
#include "renderer/base/geometry.h"

namespace lambert {

/// A texture's texels as its file has them: 8-bit RGBA, the top row first.
struct TextureImage {
  int width = 0;
  int height = 0;
  Buffer<std::uint8_t> rgba;
  bool has_holes = false;  ///< Whether any alpha is under 128. Alpha is ignored without it.
};

enum class Filter { linear, nearest };
enum class Wrap { repeat, clamp, mirror };

/// (0, 0) is the image's bottom-left corner.
struct ImageTexture {
  std::shared_ptr<const TextureImage> image;
  Filter filter = Filter::linear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
};

/// Alternates on ⌊u·scale⌋ + ⌊v·scale⌋.
struct Checker {
  Color even{1};
  Color odd{0};
  float scale = 1;
};

struct Material {
  Color color{1};
  Color diffuse{1};
  Color ambient{1};
  Color specular{0};
  float shininess = 32;
  Color emission{0};
  Color reflectivity{0};
  Color transparency{0};
  float ior = 1.5F;
  bool unlit = false;
  std::variant<std::monostate, ImageTexture, Checker> texture{};
};

}  // namespace lambert
