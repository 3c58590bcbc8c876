#pragma once

#include "renderer/radiosity/solution.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// Adds to `light` what surfaces receive from other surfaces: a smooth blend of the patches that
/// are near, face the same way, and are in sight.
void add_indirect_light(const Tracing& tracing, const Solution& solution, const Rays& rays,
                        const Surfaces& surfaces, Column3& light);

}  // namespace lambert
