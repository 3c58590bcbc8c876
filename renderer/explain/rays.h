#pragma once

#include "renderer/explain/terms.h"

namespace lambert {

/// A probe's ray and what it hit, without the light there.
RayTree describe_ray(const World& world, const Probe& probe);

/// Follows rays as the ray tracer does, and writes down what they meet.
class RayFollower {
 public:
  RayFollower(const ViewContext& context, const Intersector& intersector)
      : tracing_{context.world, context.lighting, intersector, context.control}, terms_(context) {}

  /// `weight` is as for `make_bounces`.
  RayTree follow(const Probe& probe, const Column<float>* weight, int bounces_left);

 private:
  std::vector<SampleSet> cast_shadows(const Probe& probe) const;
  std::optional<FaceName> find_blocker(const Probe& probe, const Lamp& lamp) const;

  Tracing tracing_;
  TermSplitter terms_;
  /// Rays and lights that may still be written down. Glass doubles the rays at every bounce.
  std::ptrdiff_t room_ = 10'000;
};

}  // namespace lambert
