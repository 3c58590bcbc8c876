#pragma once

#include "renderer/world/surfaces.h"

namespace lambert {

/// The mirrored or the refracted rays of a batch. Each keeps the place of the ray that it is from.
struct Bounce {
  SampleSet samples;
  Rays rays;
  Column3 share;         ///< Of the colour along it, in the colour of the ray before.
  Column<float> weight;  ///< At most this much of it reaches the sample.
};

/// Makes the rays that go on from mirrors and glass, and cuts the local `colors` to their share.
/// `weight` is that of `rays`, or null for camera rays.
void make_bounces(const Lighting& lighting, const Rays& rays, const Surfaces& surfaces,
                  const Column<float>* weight, Column3& colors, Bounce& mirror, Bounce& glass);

/// Adds to `colors` their share of what was `seen` along a bounce.
void add_share(const Bounce& bounce, const Column3& seen, Column3& colors);

}  // namespace lambert
