#pragma once

#include <cmath>

#include "renderer/base/geometry.h"

namespace lambert::reference {

/// The RMS difference of some colours from the true ones, as a share of the RMS true colour.
class RelativeError {
 public:
  /// A lamp would swamp both sums, so its pixels are left out.
  void add(const Vec3& color, const Vec3& truth) {
    if (largest(truth) > 2) return;
    error_ += glm::dot(color - truth, color - truth);
    whole_ += glm::dot(truth, truth);
  }

  double rms() const { return std::sqrt(error_ / whole_); }

 private:
  double error_ = 0;
  double whole_ = 0;
};

}  // namespace lambert::reference
