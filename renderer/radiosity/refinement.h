#pragma once

#include <vector>

#include "renderer/radiosity/patches.h"

namespace lambert {

/// Up to `count` patches whose splitting would improve the picture most.
std::vector<std::int32_t> patches_to_split(const Patches& patches, std::size_t count,
                                           const Control& control);

}  // namespace lambert
