#pragma once

#include <functional>
#include <memory>

#include "renderer/base/control.h"
#include "renderer/frame/frame.h"
#include "renderer/frame/tile.h"
#include "renderer/world/surfaces.h"

namespace lambert {

/// What sets one renderer apart from the others, for one view: how it finds the primitive that a
/// sample sees, and what light it finds there. The tile loop does the rest, on many threads.
class Algorithm {
 public:
  virtual ~Algorithm() = default;

  /// Fills `tile.hits`.
  virtual void find_hits(Tile& tile) const = 0;

  virtual SurfaceOptions surface_options() const = 0;

  /// Fills `colors` for a batch of camera rays, and counts the rays that it traces.
  virtual void shade(const Rays& rays, const Surfaces& surfaces, Column3& colors,
                     RayCounts& counts) const = 0;
};

/// All of it outlives the Algorithm that is given it.
struct ViewContext {
  const World& world;
  const Viewport& viewport;
  const Lighting& lighting;
  const Control& control;
};

using AlgorithmFactory = std::function<std::unique_ptr<const Algorithm>(const ViewContext&)>;

}  // namespace lambert
