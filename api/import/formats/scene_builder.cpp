#include "api/import/formats/scene_builder.h"

#include "api/import/base/parsed_model.h"

namespace lambert::importer {
namespace {

/// An object takes some hundreds of bytes, and a line of the file as few as ten.
constexpr std::size_t most_objects = 2'000'000;

}  // namespace

Scene SceneBuilder::finish() {
  if (scene_.objects.empty()) Place{text_.place().file}.fail("it holds no objects");
  return std::move(scene_);
}

Color SceneBuilder::read_light_color() {
  const Color color = text_.vector();
  if (largest(-color) > 0) text_.fail("a colour cannot be negative");
  return color;
}

Color SceneBuilder::read_surface_color() {
  const Color color = read_light_color();
  if (largest(color) > 1) text_.fail("this colour runs from 0 to 1, not to 255");
  return color;
}

void SceneBuilder::read_size() {
  constexpr auto most = static_cast<int>(allowed::image_side.max);
  scene_.width = static_cast<int>(text_.integer(1, most));
  scene_.height = static_cast<int>(text_.integer(1, most));
  const std::uint64_t pixels = static_cast<std::uint64_t>(scene_.width) * scene_.height;
  if (pixels > limits_.pixels) text_.place().check_limit(pixels, limits_.pixels, "pixels");
}

void SceneBuilder::set_camera(const Vec3& position, const Vec3& look_at, const Vec3& up,
                              double fov) {
  const Vec3 forward = unit_or_zero(look_at - position);
  if (forward == Vec3(0)) text_.fail("the camera looks at the place where it stands");
  if (glm::length(glm::cross(forward, unit_or_zero(up))) < 1e-6) {
    text_.fail("the camera's up direction is zero, or lies along the view");
  }
  if (!allowed::fov.holds(fov)) text_.fail("the view angle must be between 0 and 180 degrees");
  scene_.cameras = {{.position = position, .look_at = look_at, .up = up, .fov = fov}};
}

void SceneBuilder::add_light(const Light& light) {
  if (!is_usable(light.position) || !is_usable(light.direction)) {
    text_.fail("the transform takes the light beyond 1e15");
  }
  if (unit_or_zero(light.direction) == Vec3(0)) text_.fail("the light has no direction");
  std::vector<Light>& lights = scene_.lights ? *scene_.lights : scene_.lights.emplace();
  lights.push_back(light);
  const auto most = static_cast<std::size_t>(limits_.lights);
  if (lights.size() > most) text_.place().check_limit(lights.size(), most, "lights");
}

void SceneBuilder::set_material(const Material& material) {
  if (material.shininess < 0) text_.fail("the shininess cannot be negative");
  material_ = std::make_shared<const Material>(material);
  open_mesh_ = nullptr;
}

void SceneBuilder::set_transform(const Mat4& transform) {
  if (!is_usable(transform)) text_.fail("the transform goes beyond 1e15");
  if (transform != transform_) open_mesh_ = nullptr;
  transform_ = transform;
}

void SceneBuilder::spend(std::uint64_t triangles) {
  triangles_ += triangles;
  if (triangles_ > triangle_limit(limits_)) text_.place().check_size(triangles_, 0, limits_);
}

void SceneBuilder::add_shape(Shape shape) {
  if (!std::holds_alternative<std::shared_ptr<const Mesh>>(shape)) {
    if (!is_invertible(transform_)) {
      skip_shape();
      return;
    }
    spend(1);
  }
  const std::size_t id = scene_.objects.size() + 1;
  if (id > most_objects) text_.place().check_limit(id, most_objects, "objects");
  scene_.objects.push_back({.shape = std::move(shape),
                            .transform = transform_,
                            .material = material_,
                            .id = static_cast<std::int32_t>(id)});
  open_mesh_ = nullptr;
}

void SceneBuilder::add_polygon(std::span<const Vec3> vertices, std::span<const Vec3> normals) {
  spend(vertices.size() - 2);
  if (!open_mesh_ || open_mesh_->normals.values.empty() != normals.empty()) {
    auto mesh = std::make_shared<Mesh>();
    add_shape(mesh);
    open_mesh_ = std::move(mesh);
  }
  Mesh& mesh = *open_mesh_;
  const std::size_t first = mesh.corners.size();
  for (const Vec3& vertex : vertices) {
    mesh.corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
    mesh.vertices.push_back(vertex);
  }
  mesh.normals.values.insert(mesh.normals.values.end(), normals.begin(), normals.end());
  end_face(mesh, first);
}

void SceneBuilder::skip_shape() {
  if (!has_skipped_) text_.place().warn("shapes of no size, like this, are left out", warnings_);
  has_skipped_ = true;
}

}  // namespace lambert::importer
