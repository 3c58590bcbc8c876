#pragma once

#include "renderer/explain/probe.h"

namespace lambert {

/// Takes the illumination model apart by running it on materials and lights of one term each.
class TermSplitter {
 public:
  explicit TermSplitter(const ViewContext& context);

  /// At the probe's surface, which was found with `options`. `reached` is as for `illuminate`.
  /// `lit_at` is in render space.
  Illumination split(const Probe& probe, const SurfaceOptions& options,
                     std::span<const SampleSet> reached, const Vec3& lit_at);

 private:
  Color shade(const Probe& probe, SurfaceOptions options, std::span<const SampleSet> reached) const;
  LightTerms aim_at(const Lamp& lamp, const Vec3& point, const Illumination& at) const;

  const ViewContext& context_;
  std::vector<Paint> paints_;
  Lighting lighting_;  ///< Of `paints_`, and of one lamp or none.
};

/// Of all its terms.
Color sum_of(const Illumination& illumination);

}  // namespace lambert
