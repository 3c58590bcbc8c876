#include "renderer/frame/viewport.h"

#include "renderer/base/batch.h"

namespace lambert {

Viewport::Viewport(const View& view, const Scene& scene, const Layout& layout, int samples_across)
    : antialias(samples_across),
      width(scene.width * antialias),
      height(scene.height * antialias),
      tile_side(tile_limit / antialias * antialias),
      perspective(view.projection == Projection::perspective),
      mirrored(glm::determinant(view.axes) < 0),
      eye(layout.to_render(view.eye)),
      right(view.axes[0]),
      down(view.axes[1]),
      forward(view.axes[2]),
      near(static_cast<float>(view.near * layout.scale * (1 - tie_margin))),
      far(static_cast<float>(std::min<double>(view.far * layout.scale, unlimited))) {
  const Intrinsics& lens = view.intrinsics;
  const double n = antialias;
  const Vec2 focal = Vec2(lens.fx, lens.fy) * n / (perspective ? 1 : layout.scale);
  const Vec2 axis = (Vec2(lens.cx, lens.cy) + 0.5) * n - scene.conventions.pixel_center;
  center = axis;
  step = 1.0 / focal;

  Mat4 to_samples = scaling(Vec3(focal, 1));
  if (perspective) {
    to_samples[2] = {axis, 1, 1};
    to_samples[3] = glm::dvec4(0);
  } else {
    to_samples[3] = {axis, 0, 1};
  }
  projection = to_samples * Mat4(glm::transpose(view.axes)) * translation(-Vec3(eye));
}

Rect Viewport::samples_around(const Vec2& low, const Vec2& high, double margin) const {
  // In this order, NaN gives 0.
  const auto within = [](double value, double size) {
    return static_cast<int>(std::min(std::max(0.0, value), size));
  };
  const Vec2 first = glm::ceil(low - margin);
  const Vec2 end = glm::floor(high + margin) + 1.0;
  return {within(first.x, width), within(first.y, height), within(end.x, width),
          within(end.y, height)};
}

}  // namespace lambert
