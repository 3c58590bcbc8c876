#pragma once

#include "renderer/frame/algorithm.h"
#include "renderer/trace/intersector.h"

namespace lambert {

/// Whitted's ray tracer: shadows, mirrors and glass. The intersector must outlive it.
AlgorithmFactory ray_tracer(const Intersector& intersector);

}  // namespace lambert
