#pragma once

#include "tests/reference/viewpoint.h"

namespace lambert::reference {

/// Gives a hit on a polygon the shares that interpolation on the screen would. The polygon must be
/// wholly in front of the camera.
void interpolate_on_screen(Hit& hit, const Viewpoint& viewpoint, Interpolation interpolation);

}  // namespace lambert::reference
