#pragma once

#include <span>
#include <string_view>

namespace lambert::grading {

/// The known mistakes, in the order of the stages of a renderer.
enum class MistakeId {
  flipped_vertically,
  flipped_horizontally,
  swapped_red_blue,
  wrong_gamma,
  no_clamp,

  wrong_pixel_center,
  wrong_fov_axis,
  fov_not_halved,
  aspect_ignored,

  no_depth_test,
  reversed_depth_test,
  wrong_culling,
  affine_interpolation,
  depth_along_ray,

  wrong_shading_mode,
  wrong_specular_model,
  no_specular,
  no_ambient,
  no_attenuation,
  unclamped_cosine,
  unnormalized_normals,
  normals_by_model_matrix,

  no_shadows,
  shadow_past_light,
  shadow_acne,
  no_reflection,
  wrong_reflection_weight,
  too_few_bounces,
  inverted_ior,
};

struct KnownMistake {
  enum class Shows { in_color, in_depth, in_both };
  /// Radiosity has only the mistakes of `any` renderer.
  enum class Needs { any, zbuffer, raytrace, zbuffer_or_raytrace };

  MistakeId id;
  std::string_view name;
  Shows shows;
  Needs needs;
  std::string_view hint;
};

std::span<const KnownMistake> known_mistakes();
inline const KnownMistake& about(MistakeId id) {
  return known_mistakes()[static_cast<std::size_t>(id)];
}

}  // namespace lambert::grading
