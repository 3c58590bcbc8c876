#pragma once

#include <vector>

#include "bench/ospray/stage.h"

// Both peers take a scene of diffuse polygons, of which one is a rectangle that emits.

namespace lambert::bench {

/// Linear colours, row by row from the top.
using LinearImage = std::vector<Color>;

/// OSPRay's path tracer, with no denoiser, and every path through the centre of its pixel.
class OsprayPathTracer {
 public:
  explicit OsprayPathTracer(const Scene& scene);

  /// Adds paths to each pixel, and returns the picture so far.
  LinearImage refine(int paths);

 private:
  OsprayStage stage_;
};

/// Runs POV-Ray with radiosity. Colours above 1 are clipped.
LinearImage povray_picture(const Scene& scene);

}  // namespace lambert::bench
