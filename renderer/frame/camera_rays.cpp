#include "renderer/frame/camera_rays.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/frame/camera_rays.cpp"
#include <hwy/foreach_target.h>

#include "renderer/frame/camera-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

void camera_rays(const Viewport& viewport, const Rect& area, Rays& rays) {
  // A copy, which the compiler knows that the stores below leave alone.
  const Viewport view = viewport;
  const Rect bounds = area;
  rays.kind = RayKind::camera;
  rays.blocks = all_blocks;
  rays.start = view.near;
  for (int k = 0; k < block_size; k += lane_count) {
    std::array<Float3, 4> of_column;
    std::array<Float, 4> reach;
#pragma GCC unroll 4
    for (int column = 0; column < 4; ++column) {
      const Int x = load(batch_grid.x[k]) + (bounds.x0 + column * block_side);
      of_column[column] = aside_for_column(view, x);
      reach[column] = select(x < bounds.x1, Float(view.far), no_ray);
    }
    for (int row = 0; row < 4; ++row) {
      const Int y = load(batch_grid.y[k]) + (bounds.y0 + row * block_side);
      const Float3 of_row = aside_for_row(view, y);
#pragma GCC unroll 4
      for (int column = 0; column < 4; ++column) {
        const int i = (4 * row + column) * block_size + k;
        const Ray ray = camera_ray(view, of_column[column] + of_row);
        store(ray.origin, rays.origin, i);
        store(ray.direction, rays.direction, i);
        store(select(y < bounds.y1, reach[column], no_ray), rays.reach[i]);
      }
    }
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void make_camera_rays(const Viewport& view, const Rect& area, Rays& rays) {
  LAMBERT_KERNEL(camera_rays)(view, area, rays);
}

}  // namespace lambert
#endif
