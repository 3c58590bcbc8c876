#pragma once

#include "renderer/frame/algorithm.h"
#include "renderer/radiosity/solution.h"

namespace lambert {

/// Draws a solution, which like the intersector must outlive it. Direct light is found anew at
/// each sample, so shadows are as sharp as they should be however large the patches are.
AlgorithmFactory radiosity(const Intersector& intersector, const Solution& solution);

}  // namespace lambert
