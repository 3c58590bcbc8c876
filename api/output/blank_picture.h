#pragma once

#include <optional>
#include <string>

#include "renderer/frame/frame.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// For a frame that came out empty or black: the likely cause, and the scene's bounds.
std::optional<std::string> explain_blank(const Frame& frame, const Scene& scene,
                                         const Bounds& bounds);

}  // namespace lambert
