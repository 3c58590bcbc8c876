#pragma once

namespace lambert::reference {

/// How a student's program may differ from the plain formulas. The defaults are the formulas.
struct Habits {
  // Ways of being right.

  /// Rays meet triangles, spheres and planes in floats, and each hit's position is a float.
  bool single_precision = false;
  /// How far off a surface new rays start, in scene units. 0 is as little as doubles allow.
  double ray_offset = 0;
  bool offset_along_ray = false;  ///< Instead of along the normal.

  // Mistakes that no change to a scene can imitate.

  bool farthest_wins = false;
  bool keeps_negative_cosines = false;
  bool keeps_short_normals = false;
  bool normals_by_model_matrix = false;
  bool shadows_past_lights = false;
  bool shadow_rays_start_on_surface = false;
};

}  // namespace lambert::reference
