#pragma once

#include "renderer/frame/frame.h"
#include "renderer/frame/tile.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// Most tiles around a model see nothing. Their colour is worked out once, and then copied.
class BlankTile {
 public:
  /// Has the colour buffers that `frame` has.
  BlankTile(const Scene& scene, const Color& background, int antialias, const Frame& frame);

  void copy_to(const Rect& pixels, Frame& frame) const;

 private:
  Frame row_;
};

/// Gives a batch that sees nothing its colour and alpha.
void paint_background(const Color& background, int batch, Tile& tile);

}  // namespace lambert
