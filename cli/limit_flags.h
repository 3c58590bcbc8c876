#pragma once

#include "api/limits.h"
#include "cli/options.h"

namespace lambert::cli {

inline void declare_limits(Options& options, Limits& limits) {
  options.bytes("--max-body", limits.body_bytes, "Of a request's body or a scene file");
  options.count("--max-nesting", 1, limits.nesting, "Levels of JSON");
  options.count("--max-pixels", limits.pixels, "Of a view or a texture");
  options.count("--max-views", 1, limits.views, "Cameras of a scene");
  options.count("--max-triangles", limits.triangles, "Of a scene, with each instance counted");
  options.count("--max-lights", 0, limits.lights, "Of a scene");
  options.bytes("--max-output", limits.output_bytes, "Of all the files of a job");
}

}  // namespace lambert::cli
