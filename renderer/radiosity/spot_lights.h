#pragma once

#include "renderer/radiosity/patches.h"
#include "renderer/trace/tracing.h"

namespace lambert {

/// A patch's light is found at one point, which a narrow beam may miss. So this splits the patches
/// where each spot light lands until several fit into its beam, or there are `most_patches` in all.
void cut_under_spot_lights(const Tracing& tracing, Patches& patches, std::size_t most_patches);

}  // namespace lambert
