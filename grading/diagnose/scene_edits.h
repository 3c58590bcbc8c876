#pragma once

#include <functional>

#include "renderer/scene/scene.h"

namespace lambert::grading {

/// Of the objects and of their models.
bool any_material(const Scene& scene, const std::function<bool(const Material&)>& test);
/// Gives the scene changed copies of its materials.
void edit_materials(Scene& scene, const std::function<void(Material&)>& edit);

/// Makes models of the large meshes, so that their normals and trees are worked out once for all
/// the scenes that are derived from this one. It changes pixels only by rounding.
void share_meshes(Scene& scene, const Control& control);

}  // namespace lambert::grading
