#pragma once

#include <vector>

#include "renderer/frame/algorithm.h"
#include "renderer/trace/intersector.h"

namespace lambert {

/// For each lamp, the surfaces that face it with nothing in between.
std::vector<SampleSet> trace_shadows(const ViewContext& context, const Intersector& intersector,
                                     const Rays& rays, const Surfaces& surfaces,
                                     std::uint64_t& ray_count);

}  // namespace lambert
