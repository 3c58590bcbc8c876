#pragma once

#include <memory>
#include <span>

#include "api/import/base/text_reader.h"
#include "renderer/scene/scene.h"

namespace lambert::importer {

/// Fills a Scene from a file that sets a material and then lists things in it, and checks each
/// thing as it comes. Errors are placed where `text` stands.
class SceneBuilder {
 public:
  SceneBuilder(TextReader& text, const Limits& limits, std::vector<std::string>& warnings)
      : text_(text), limits_(limits), warnings_(warnings) {}

  Scene& scene() { return scene_; }
  Scene finish();

  /// Reads a colour. A surface's is at most 1.
  Color read_light_color();
  Color read_surface_color();
  void read_size();

  void set_camera(const Vec3& position, const Vec3& look_at, const Vec3& up, double fov);
  void add_light(const Light& light);

  /// Both hold for what is added after them.
  void set_material(const Material& material);
  void set_transform(const Mat4& transform);
  const Material& material() const { return *material_; }
  const Mat4& transform() const { return transform_; }

  void add_shape(Shape shape);
  /// Polygons in a row join one mesh. They share no vertices, so each without normals is flat.
  void add_polygon(std::span<const Vec3> vertices, std::span<const Vec3> normals);
  /// For a shape of no size. Only the first gets a warning.
  void skip_shape();

 private:
  void spend(std::uint64_t triangles);

  TextReader& text_;
  const Limits& limits_;
  std::vector<std::string>& warnings_;
  Scene scene_{.renderer = Renderer::raytrace, .lights = std::vector<Light>()};
  std::shared_ptr<const Material> material_ = std::make_shared<Material>(Material{Color(0.8F)});
  Mat4 transform_{1};
  std::shared_ptr<Mesh> open_mesh_;  ///< The last object's, while more polygons can join it.
  std::uint64_t triangles_ = 0;
  bool has_skipped_ = false;
};

}  // namespace lambert::importer
