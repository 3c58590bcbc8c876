#pragma once

#include <vector>

#include "renderer/radiosity/patches.h"

namespace lambert {

/// Up to `count` patches whose splitting would improve the picture most.
std::vector<std::int32_t> patches_to_split(const Patches& patches, std::size_t count,
                                           const Control& control);

/// Direct light above this is far more than most patches receive.
float glare_level(std::span<const Patch> patches);

/// Up to `count` patches whose direct light is above that level, the most powerful first,
/// and each with at least `least_share` of all such power.
std::vector<std::int32_t> brightest_patches(std::span<const Patch> patches, std::size_t count,
                                            float least_share);

}  // namespace lambert
