#pragma once

#include "renderer/frame/tile.h"
#include "renderer/trace/intersector.h"

namespace lambert {

/// The rays of the batch that covers `area`.
void make_camera_rays(const Viewport& view, const Rect& area, Rays& rays);

/// Fills `tile.hits` by casting a ray through each sample.
inline void trace_camera_rays(const Viewport& view, const Intersector& intersector, Tile& tile) {
  for_each_batch(tile, [&](int batch) {
    Rays rays;
    make_camera_rays(view, tile.area_of(batch), rays);
    intersector.intersect(rays, tile.hits[batch]);
  });
}

}  // namespace lambert
