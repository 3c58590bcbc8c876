#pragma once

#include "renderer/base/batch.h"
#include "renderer/frame/viewport.h"
#include "renderer/shading/lighting.h"

namespace lambert {

/// The points that a batch of rays met. The columns are set only for the samples in `found`.
struct Surfaces {
  SampleSet found;
  SampleSet prelit;  ///< Lit at their vertices already: `tint` is the finished colour.
  Column3 position;
  Column3 normal;  ///< For shading: of unit length, on the side that the ray came from.
  Column3 tint;    ///< The vertex colour times the texture.
  Column<std::int32_t> material;

  // Only where rays go on from here.
  SampleSet from_front;
  Column3 lift;      ///< Along the true normal, towards the ray's side and past all rounding error.
  float extra_lift;  ///< KernelMistakes::ray_lift, in render space.
};

struct SurfaceOptions {
  /// Given for camera rays, whose distances are then worked out again in the one way that all
  /// renderers share.
  const Viewport* view = nullptr;
  bool for_more_rays = false;
  /// Faces that are lit at their vertices then get only their `tint`.
  bool colors_only = false;
  bool distances_only = false;  ///< Of the Surfaces, only `found` is then set.
  /// The Z-buffer's ways: flat and Gouraud shading light the vertices, and interpolation may be
  /// linear on the screen.
  const Lighting* vertex_lighting = nullptr;
  Interpolation interpolation = Interpolation::perspective;
};

/// From which primitive each ray met to what the surface is like there. Where there is no ray or
/// no hit, `hits` is left with `no_hit` at infinity.
void find_surfaces(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                   Surfaces& surfaces);

}  // namespace lambert
