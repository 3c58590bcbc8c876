#pragma once

#include "renderer/scene/scene.h"

// Unless it says otherwise, each scene is 1920×1080, with two point lights and Phong shading.
// A floor comes last, which lets a peer's early depth test skip its hidden pixels.

namespace lambert::bench {

/// For a mesh of about unit radius at the origin.
Scene mesh_on_floor(Mesh mesh);

// A knot of 70,000 triangles on the floor.
Scene textured_knot();
Scene mirror_knot();
Scene glass_knot();
Scene knot_under_lights(int count);

/// Seen from inside: large clipped triangles, and rows of columns that hide one another.
Scene hall();
Scene scattered_boxes(int count);
Scene sphere_cloud(int count);
/// Of one model of 2,000 triangles.
Scene knot_instances(int count);

/// Half a million triangles at a grazing angle, under a directional light.
Scene terrain();
/// A crown of 100,000 loose triangles.
Scene foliage();
/// A camera among the strands of a knot of 300,000 triangles.
Scene close_up();

}  // namespace lambert::bench
