#pragma once

#include <span>

#include "renderer/shading/lighting.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// Finishes `colors` for the blocks of `rays`: the local colour on each surface that still needs
/// lighting, and the background where there is no surface. `reached` holds, for each lamp, the
/// samples that it is not hidden from; it is empty where nothing casts a shadow.
void illuminate(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                std::span<const SampleSet> reached, Column3& colors);

}  // namespace lambert
