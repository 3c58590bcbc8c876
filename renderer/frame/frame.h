#pragma once

#include <cstdint>

#include "renderer/base/buffer.h"
#include "renderer/scene/camera.h"

namespace lambert {

/// Which of a Frame's buffers to fill.
struct Channels {
  bool color = false;
  bool linear_color = false;
  bool depth = false;
  bool range = false;
  bool normal = false;
  bool object_id = false;
  bool face_id = false;
};

struct RayCounts {
  std::uint64_t primary = 0;
  std::uint64_t primary_hits = 0;
  std::uint64_t shadow = 0;
  std::uint64_t reflection = 0;
  std::uint64_t refraction = 0;

  RayCounts& operator+=(const RayCounts& other) {
    primary += other.primary;
    primary_hits += other.primary_hits;
    shadow += other.shadow;
    reflection += other.reflection;
    refraction += other.refraction;
    return *this;
  }
};

/// One rendered view. Buffers run row by row from the top; those not asked for are empty.
struct Frame {
  int width = 0;
  int height = 0;
  int color_channels = 3;          ///< 4 on a transparent background.
  Buffer<std::uint8_t> color;      ///< RGB, or RGBA with straight alpha.
  Buffer<float> linear_color;      ///< RGB, unclamped.
  Buffer<float> depth;             ///< Along the view axis; infinity where nothing is hit.
  Buffer<float> range;             ///< Along the ray; likewise.
  Buffer<float> normal;            ///< XYZ in world space; 0 where nothing is hit.
  Buffer<std::int32_t> object_id;  ///< 0 where nothing is hit.
  Buffer<std::int32_t> face_id;    ///< −1 where nothing is hit.

  View view;
  RayCounts rays;  ///< All 0 under the Z-buffer.
  /// Pixels whose centre sees an object. In an anti-aliased frame of colour alone, which takes no
  /// sample there, it is the covered area in pixels, rounded up.
  std::uint64_t covered_pixels = 0;
  /// Whether colour was asked for and every object in view came out black.
  bool objects_are_black = false;
};

}  // namespace lambert
