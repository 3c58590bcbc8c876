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
  for (int i = 0; i < batch_size; i += lane_count) {
    const Int x = load(batch_grid.x[i]) + bounds.x0;
    const Int y = load(batch_grid.y[i]) + bounds.y0;
    const Ray ray = camera_ray(view, x, y);
    store(ray.origin, rays.origin, i);
    store(ray.direction, rays.direction, i);
    store(select((x < bounds.x1) & (y < bounds.y1), Float(view.far), no_ray), rays.reach[i]);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(camera_rays);

void make_camera_rays(const Viewport& view, const Rect& area, Rays& rays) {
  HWY_DYNAMIC_DISPATCH(camera_rays)(view, area, rays);
}

}  // namespace lambert
#endif
