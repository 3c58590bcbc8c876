#pragma once

#include <array>
#include <vector>

#include "renderer/base/batch.h"
#include "renderer/world/world.h"

namespace lambert {

struct EmittingTriangle {
  std::array<glm::vec3, 3> corners;
  glm::vec3 normal;
  float area;
  Color emission;
};

/// Sixteen points within one small part of an emitter: one for each sample of a block. The rows
/// hold them twice over, so that a block can start at any of them.
struct Stratum {
  using Rows = std::array<std::array<float, std::size_t{2} * block_size>, 3>;
  Rows position;
  Rows normal;
};

/// Triangles that shine, and whose shadow is worked out together.
struct AreaLight {
  std::vector<EmittingTriangle> triangles;
  /// Element n cuts the light into n × n strata of equal power.
  std::array<std::vector<Stratum>, 9> strata;
};

/// The surfaces that give light. Most are aimed at like lamps, which gives clean soft shadows.
struct Emitters {
  Emitters(const World& world, const Control& control);

  std::vector<AreaLight> lights;
  /// For each material: it is on too many triangles to aim at, but so large that the rays of the
  /// form factors find it by themselves.
  std::vector<bool> found_by_rays;
};

}  // namespace lambert
