#pragma once

#include "renderer/frame/algorithm.h"

namespace lambert {

/// The tile loop of all renderers: hits, surfaces, shading, lines and points, then the buffers.
Frame render_view(const World& world, const AlgorithmFactory& make_algorithm, const Camera& camera,
                  const Channels& channels, const Control& control);

}  // namespace lambert
