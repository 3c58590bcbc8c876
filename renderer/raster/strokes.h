#pragma once

#include "renderer/frame/tile.h"
#include "renderer/raster/bins.h"
#include "renderer/world/world.h"

namespace lambert {

/// A line, or a point if its ends are the same, in sample coordinates.
struct ScreenStroke {
  struct End {
    glm::vec2 at;
    float depth;
    Color color;
  };

  Rect box;
  Rect tiles;
  End from;
  End to;
  float radius;
  std::int32_t primitive;
};

/// A view's lines and points, which are blended over whatever a renderer drew.
class StrokeLayer {
 public:
  StrokeLayer(const World& world, const Viewport& view, const Control& control);

  /// Samples that a stroke mostly covers become its hits. Returns how many of those had none.
  int draw(Tile& tile, bool color, bool normals) const;

 private:
  const Scene& scene_;
  const Viewport& view_;
  const Control& control_;
  std::vector<Bins<ScreenStroke>> slices_;
};

}  // namespace lambert
