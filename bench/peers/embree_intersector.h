#pragma once

#include <array>

#include "bench/peers/embree_scene.h"
#include "renderer/trace/intersector.h"

namespace lambert::bench {

enum class EmbreeMode { coherent_packets, packets, single_rays };

/// One for each RayKind.
using EmbreeModes = std::array<EmbreeMode, 3>;

/// Puts Embree under Lambert's own shading, so that the two differ only in finding hits.
class EmbreeIntersector : public Intersector {
 public:
  EmbreeIntersector(const EmbreeScene& scene, const EmbreeModes& modes)
      : scene_(scene), modes_(modes), packet_width_(scene.packet_width()) {}

  void intersect(const Rays& rays, Hits& hits) const override;

 private:
  const EmbreeScene& scene_;
  EmbreeModes modes_;
  int packet_width_;
};

}  // namespace lambert::bench
