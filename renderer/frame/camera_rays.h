#pragma once

#include "renderer/frame/tile.h"

namespace lambert {

/// The rays of the batch that covers `area`.
void make_camera_rays(const Viewport& view, const Rect& area, Rays& rays);

}  // namespace lambert
