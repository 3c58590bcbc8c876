#pragma once

#include "api/output/derived_image.h"

namespace lambert {

/// Millimetres for a scene in metres, as depth cameras have it.
inline constexpr double default_depth_scale = 1000;

/// Throws InputError, with a scale that would do, if the default one would lose a depth.
void require_depths_to_fit(const Frame& frame, const Control& control);

/// 16 bits of depth × `scale`, held to 1 … 65535, and 0 where nothing is hit.
DerivedImage depth_image(const Frame& frame, double scale, const Control& control);

/// From white at the nearest point to dark grey at the farthest, and black where nothing is hit.
DerivedImage depth_preview(const Frame& frame, const Control& control);

}  // namespace lambert
