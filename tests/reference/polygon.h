#pragma once

#include "tests/reference/surface.h"

namespace lambert::reference {

/// Finds the normal, on the side from which the corners run counter-clockwise, and the triangles:
/// a fan from the first corner if the polygon is convex.
Face make_face(const std::vector<Point>& corners);

}  // namespace lambert::reference
