#pragma once

#include "renderer/base/buffer.h"
#include "renderer/raster/screen.h"

namespace lambert {

/// The Z-buffer's geometry stage, for triangles `first` … `end` of a body's mesh: transform, clip,
/// snap, cull, and append those that may cover a sample.
void set_up_triangles(const Viewport& view, const Body& body, int first, int end,
                      Buffer<ScreenTriangle>& triangles);

}  // namespace lambert
