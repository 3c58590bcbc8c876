#pragma once

#include "renderer/radiosity/emitters.h"
#include "renderer/trace/tracing.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// The light that surfaces receive straight from the lamps and the area lights, with shadows. A
/// soft shadow is sampled on `strata` × `strata` parts of its light, from 2 × 2 to 8 × 8.
void find_direct_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                       const Surfaces& surfaces, int strata, Column3& light,
                       std::uint64_t& shadow_rays);

/// The sum over the surfaces of that light times their `shares`, from one shadow ray each.
Color sum_direct_light(const Tracing& tracing, const Emitters& emitters, const Rays& rays,
                       const Surfaces& surfaces, const Column3& shares);

}  // namespace lambert
