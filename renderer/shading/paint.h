#pragma once

#include "renderer/scene/scene.h"

namespace lambert {

/// A material with the scene's settings worked in.
struct Paint {
  Paint(const Material& material, const Scene& scene);

  bool bounces() const { return mirror_share != Color(0) || glass_share != Color(0); }
  bool textured() const { return !std::holds_alternative<std::monostate>(*texture); }
  bool has_holes() const {
    const auto* image = std::get_if<ImageTexture>(texture);
    return image != nullptr && image->image->has_holes;
  }

  Color color;
  Color emission{0};
  Color ambient{1};  ///< Iₐ·Kₐ
  Color diffuse{0};
  Color specular{0};
  float shininess = 1;
  int whole_shininess = 0;  ///< The same if it is a small whole number, which is cheap to raise to.
  /// At smaller cosines the highlight is under 2⁻²², and is left out.
  float highlight_cutoff = 2;
  bool unlit;

  // The shares of the local, mirrored and refracted colours, where a ray may still bounce.
  Color local_share{1};
  Color mirror_share{0};
  Color glass_share{0};
  float ior;

  const decltype(Material::texture)* texture;
};

}  // namespace lambert
