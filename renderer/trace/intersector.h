#pragma once

#include "renderer/base/batch.h"

namespace lambert {

/// Finds what rays meet. It is an interface so that a test or a benchmark can put another one under
/// the very same shading.
class Intersector {
 public:
  virtual ~Intersector() = default;

  /// Fills `hits` for the blocks of `rays`: the nearest primitive, or for shadow rays any.
  /// Called from many threads at once.
  virtual void intersect(const Rays& rays, Hits& hits) const = 0;
};

}  // namespace lambert
