#pragma once

#include <cstddef>

#include "renderer/scene/mesh.h"

namespace lambert::bench {

/// A closed, bumpy trefoil knot of about that many evenly sized triangles, with a normal and
/// texture coordinates at each vertex. It faces outward, and fits a ball of radius 1.1 at the
/// origin. Like a scanned model it hides and shadows parts of itself.
Mesh knot_mesh(std::size_t triangles);

/// The same knot, cut into triangles that are about 200 times as long as they are wide.
Mesh sliver_mesh(std::size_t triangles);

}  // namespace lambert::bench
