#pragma once

#include <span>

#include "renderer/radiosity/gather.h"

namespace lambert {

/// Fills in what new patches need before light can bounce: their shading normal, origin, beacon,
/// reflectance and direct light.
void survey(const Tracing& tracing, const Emitters& emitters, std::span<Patch> patches);

}  // namespace lambert
