#pragma once

#include <string>
#include <vector>

#include "renderer/base/control.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// The same scene as meshes of world-space triangles: counter-clockwise, of one material each, and
/// with a normal at each vertex. Lines and points stay, in world space too. A camera that frames
/// the scene is fixed where it would stand.
Scene triangulate_scene(const Scene& scene, const Control& control,
                        std::vector<std::string>& warnings);

/// The same, but only for the scene's models.
Scene triangulate_models(const Scene& scene, const Control& control,
                         std::vector<std::string>& warnings);

}  // namespace lambert
