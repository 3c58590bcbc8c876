#pragma once

#include "renderer/world/body.h"

namespace lambert {

/// Gives a body the placement `to_render`, and the bounds that follow from those in its own space.
void place(Body& body, const Mat4& to_render, const Bounds& own_bounds);

// Each makes the body the unit shape of its kind, placed where `to_render` puts the given one.
void place(Body& body, const Mat4& to_render, const Sphere& sphere);
void place(Body& body, const Mat4& to_render, const Cylinder& cylinder);
void place(Body& body, const Mat4& to_render, const Plane& plane);

}  // namespace lambert
