// Eric Haines's Neutral File Format, as his Standard Procedural Databases write it.

#include <cmath>

#include "api/import/formats/scene_builder.h"
#include "api/import/scene_files.h"
#include "renderer/base/portable_math.h"

namespace lambert {
namespace importer {
namespace {

class NffReader {
 public:
  NffReader(const File& file, const Limits& limits, const Control& control,
            std::vector<std::string>& warnings)
      : text_(file, TextReader::Layout::words, control),
        builder_(text_, limits, warnings),
        limits_(limits) {}

  Scene read() {
    builder_.scene().max_bounces = 4;
    while (text_.has_word()) read_entity(text_.word());
    Scene scene = builder_.finish();
    share_out_light(scene);
    return scene;
  }

 private:
  void read_entity(std::string_view word) {
    if (is(word, "p") || is(word, "pp")) {
      read_polygon(word.size() == 2);
    } else if (is(word, "s")) {
      read_sphere();
    } else if (is(word, "c")) {
      read_cone();
    } else if (is(word, "f")) {
      read_fill();
    } else if (is(word, "l")) {
      read_light();
    } else if (is(word, "b")) {
      builder_.scene().background = builder_.read_surface_color();
    } else if (is(word, "v")) {
      read_view();
    } else {
      text_.fail("expected one of v, b, l, f, s, c, p and pp, found " + in_quotes(word));
    }
  }

  bool accept(std::string_view keyword) {
    return is(TextReader(text_).word(), keyword) && !text_.word().empty();
  }

  Vec3 vector_after(std::string_view keyword) {
    text_.expect(keyword);
    return text_.vector();
  }

  void read_view() {
    const Vec3 from = vector_after("from");
    const Vec3 at = vector_after("at");
    const Vec3 up = vector_after("up");
    text_.expect("angle");
    const double angle = text_.number();
    builder_.set_camera(from, at, up, angle);
    Camera& camera = builder_.scene().cameras.front();
    if (accept("hither")) camera.near = std::max(text_.number(), 0.0);
    text_.expect("resolution");
    builder_.read_size();

    // The angle runs between the centres of the first and last rows, which are a row short of the
    // window's edges.
    const double rows = builder_.scene().height;
    camera.fov = Camera().fov;
    camera.view_height =
        2 * glm::distance(from, at) * tan_degrees(angle / 2) * rows / std::max(rows - 1, 1.0);
  }

  void read_light() {
    Light light{.position = text_.vector()};
    const bool has_color = TextReader(text_).try_number().has_value();
    if (has_color) light.color = builder_.read_light_color();
    builder_.add_light(light);
    light_has_color_.push_back(has_color);
  }

  /// More lights are each weaker, so that a scene's brightness depends little on their number.
  void share_out_light(Scene& scene) const {
    const double n = std::max(static_cast<double>(light_has_color_.size()), 1.0);
    scene.ambient = Color(static_cast<float>(std::sqrt(n) / (2 * n)));
    for (std::size_t i = 0; scene.lights && i < light_has_color_.size(); ++i) {
      if (!light_has_color_[i]) (*scene.lights)[i].color = scene.ambient;
    }
  }

  Color read_weight() {
    const double weight = text_.number();
    if (weight < 0 || weight > 1) text_.fail("Kd, Ks and T run from 0 to 1");
    return Color(static_cast<float>(weight));
  }

  void read_fill() {
    Material material{.color = builder_.read_surface_color()};
    material.diffuse = material.ambient = read_weight();
    material.specular = material.reflectivity = read_weight();
    material.shininess = static_cast<float>(text_.number());
    material.transparency = read_weight();
    const auto ior = static_cast<float>(text_.number());
    if (material.transparency != Color(0)) {  // Opaque materials often give an index of 0.
      if (ior <= 0) text_.fail("a transparent material needs an index of refraction above 0");
      material.ior = ior;
    }
    builder_.set_material(material);
  }

  // A negative radius asks for the inside only, and every surface here has both sides.
  void read_sphere() {
    const Sphere sphere{text_.vector(), std::abs(text_.number())};
    sphere.radius > 0 ? builder_.add_shape(sphere) : builder_.skip_shape();
  }

  void read_cone() {
    Cylinder cone{.caps = false};
    cone.base = text_.vector();
    cone.radius = std::abs(text_.number());
    cone.top = text_.vector();
    cone.top_radius = std::abs(text_.number());
    if (cone.radius == 0) {  // Our cones have their point at the top.
      std::swap(cone.base, cone.top);
      std::swap(cone.radius, cone.top_radius);
    }
    const bool has_size = cone.radius > 0 && glm::distance(cone.base, cone.top) > 0;
    has_size ? builder_.add_shape(cone) : builder_.skip_shape();
  }

  void read_polygon(bool has_normals) {
    vertices_.clear();
    normals_.clear();
    const std::int64_t count =
        text_.integer(3, static_cast<std::int64_t>(triangle_limit(limits_)) + 2);
    for (std::int64_t i = 0; i < count; ++i) {
      vertices_.push_back(text_.vector());
      if (has_normals) normals_.push_back(text_.vector());
    }
    builder_.add_polygon(vertices_, normals_);
  }

  TextReader text_;
  SceneBuilder builder_;
  const Limits& limits_;
  std::vector<bool> light_has_color_;
  std::vector<Vec3> vertices_;
  std::vector<Vec3> normals_;
};

}  // namespace
}  // namespace importer

Scene read_nff(const File& file, const Limits& limits, const Control& control,
               std::vector<std::string>& warnings) {
  return importer::NffReader(file, limits, control, warnings).read();
}

}  // namespace lambert
