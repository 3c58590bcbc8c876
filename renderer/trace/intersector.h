#pragma once

#include "renderer/base/batch.h"

namespace lambert {

/// Finds what rays meet. The ray tracer shades through this interface, so that a benchmark or a
/// test can put another one under the very same shading: build a World, implement this on its
/// bodies, and call `render_view` (renderer/frame/render_view.h) with a `ray_tracer` around it.
class Intersector {
 public:
  virtual ~Intersector() = default;

  /// Fills `hits` for the blocks of `rays`: the nearest primitive, or for shadow rays any.
  /// Called from many threads at once.
  virtual void intersect(const Rays& rays, Hits& hits) const = 0;
};

class Control;
class World;
struct Lighting;

/// What it takes to follow rays through a lit scene.
struct Tracing {
  const World& world;
  const Lighting& lighting;
  const Intersector& intersector;
  const Control& control;
};

}  // namespace lambert
