#pragma once

#include <vector>

#include "renderer/trace/tracing.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// For each lamp, the surfaces that face it with nothing in between.
std::vector<SampleSet> trace_shadows(const Tracing& tracing, const Rays& rays,
                                     const Surfaces& surfaces, std::uint64_t& ray_count);

}  // namespace lambert
