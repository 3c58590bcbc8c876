#pragma once

#include "grading/image/image.h"

namespace lambert::grading {

/// Over the unmasked pixels, whatever the tolerance and the radius are. Errors are in levels, or in
/// scene units where both images have a depth.
struct Statistics {
  double max_error = 0;
  double mean_error = 0;
  double rmse = 0;
  double psnr = 0;  ///< In decibels; infinite where there is no error.
  double ssim = 1;
  int worst_x = 0;
  int worst_y = 0;
};

Statistics measure(const Picture& expected, const Picture& actual, const Flags* mask,
                   const Control& control);
Statistics measure(const DepthMap& expected, const DepthMap& actual, const Flags* mask,
                   const Control& control);

}  // namespace lambert::grading
