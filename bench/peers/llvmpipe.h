#pragma once

#include <string>

#include "bench/frames/race.h"
#include "renderer/scene/scene.h"

namespace lambert::bench {

/// Mesa's software OpenGL, with no display, held to the instruction set that Lambert uses.
class Llvmpipe {
 public:
  Llvmpipe();
  Llvmpipe(const Llvmpipe&) = delete;
  Llvmpipe& operator=(const Llvmpipe&) = delete;
  ~Llvmpipe();

  std::string version() const;

  /// Times clearing, drawing and waiting for each of the scene's views, with the buffers loaded and
  /// the shaders compiled. Reading the last one's pixels back is not counted. It draws colour, or
  /// else depth.
  TimedFrame time_frames(const Scene& scene, const Channels& channels) const;

 private:
  void* display_ = nullptr;
};

}  // namespace lambert::bench
