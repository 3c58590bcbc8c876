#include "grading/diagnose/scene_edits.h"

#include <algorithm>
#include <unordered_map>

namespace lambert::grading {
namespace {

using SharedModel = std::shared_ptr<const Model>;

/// Replaces each shared thing by an edited copy, which is shared in the same way.
template <class T>
class EditedCopies {
 public:
  void replace(std::shared_ptr<const T>& original, const auto& edit) {
    std::shared_ptr<const T>& copy = copies_[original];
    if (!copy) {
      auto edited = std::make_shared<T>(*original);
      edit(*edited);
      copy = std::move(edited);
    }
    original = copy;
  }

 private:
  std::unordered_map<std::shared_ptr<const T>, std::shared_ptr<const T>> copies_;
};

}  // namespace

bool any_material(const Scene& scene, const std::function<bool(const Material&)>& test) {
  return std::ranges::any_of(scene.objects, [&](const Object& object) {
    if (object.material) return test(*object.material);
    const auto* model = std::get_if<SharedModel>(&object.shape);
    return model != nullptr && std::ranges::any_of((*model)->materials, test);
  });
}

void edit_materials(Scene& scene, const std::function<void(Material&)>& edit) {
  EditedCopies<Material> materials;
  EditedCopies<Model> models;
  for (Object& object : scene.objects) {
    if (object.material) {
      materials.replace(object.material, edit);
    } else if (auto* model = std::get_if<SharedModel>(&object.shape)) {
      models.replace(*model, [&](Model& copy) { std::ranges::for_each(copy.materials, edit); });
    }
  }
}

void share_meshes(Scene& scene, const Control& control) {
  constexpr std::size_t fewest_triangles = 200;
  // That convention does not reach into models.
  if (scene.conventions.front_face == FrontFace::cw) return;
  for (Object& object : scene.objects) {
    const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&object.shape);
    if (mesh == nullptr || (*mesh)->triangle_count() < fewest_triangles) continue;
    if (glm::determinant(Mat3(object.transform)) == 0) continue;
    const Model::Part part{.geometry = std::make_shared<const SharedMesh>(**mesh, control)};
    object.shape = std::make_shared<const Model>(Model{.materials = {}, .parts = {part}});
  }
}

}  // namespace lambert::grading
