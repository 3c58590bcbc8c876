#pragma once

#include "renderer/explain/probe.h"

namespace lambert {

/// A place where a camera ray passes through a primitive, in render space.
struct Passage {
  std::int32_t primitive;
  double depth;
  Vec3 normal;  ///< Of unit length, on the front.
};

/// All that lie on the probe's ray, by brute force and in the scene's order. Its own hit is among
/// them, whatever rounding makes of an edge.
std::vector<Passage> find_passages(const ViewContext& context, const Probe& probe);

/// The corners of a body's triangle, in render space.
std::array<Vec3, 3> corners_of(const Body& body, std::int32_t primitive);

}  // namespace lambert
