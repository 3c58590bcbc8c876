#pragma once

#include "grading/diagnose/slips.h"
#include "grading/image/image.h"
#include "renderer/frame/frame.h"

namespace lambert::grading {

/// How a program turns linear colours into bytes.
struct Tone {
  Curve curve = Curve::none;
  Quantize quantize = Quantize::round;
  bool wraps = false;  ///< Instead of clamping.
};

/// The mean of frames that each have `linear_color`, and on a transparent background `color` too.
Picture develop(std::span<const Frame> exposures, const Tone& tone, const Control& control);

}  // namespace lambert::grading
