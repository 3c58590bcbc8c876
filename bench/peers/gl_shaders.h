#pragma once

#include <string>

#include "bench/peers/gl_batches.h"

namespace lambert::bench {

struct ShaderSources {
  std::string vertex;
  std::string fragment;
};

/// GLSL for Lambert's illumination model. The material and the lights are written in as constants
/// and the loop over the lights is unrolled, so that llvmpipe compiles the least code that it can.
///
/// Attributes 0 to 3 are a Batch's, in order; the uniforms are `eye` and `to_clip`.
ShaderSources write_shaders(const Scene& scene, const Batch& batch, bool depth_only);

}  // namespace lambert::bench
