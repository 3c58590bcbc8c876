#pragma once

#include <memory>
#include <vector>

#include "renderer/scene/scene.h"

// Both peers take a scene of diffuse polygons, of which one is a rectangle that emits.

namespace lambert::bench {

/// Linear colours, row by row from the top.
using LinearImage = std::vector<Color>;

/// OSPRay's path tracer, with no denoiser, and every path through the centre of its pixel.
class Ospray {
 public:
  explicit Ospray(const Scene& scene);
  Ospray(const Ospray&) = delete;
  Ospray& operator=(const Ospray&) = delete;
  ~Ospray();

  /// Adds paths to each pixel, and returns the picture so far.
  LinearImage refine(int paths);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

/// Runs POV-Ray with radiosity. Colours above 1 are clipped.
LinearImage povray_picture(const Scene& scene);

}  // namespace lambert::bench
