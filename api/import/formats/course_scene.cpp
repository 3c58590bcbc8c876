// The .test scenes of UC San Diego's and edX's graphics courses.

#include <array>
#include <utility>

#include "api/import/formats/scene_builder.h"
#include "api/import/scene_files.h"

namespace lambert {
namespace importer {
namespace {

class CourseSceneReader {
 public:
  CourseSceneReader(const File& file, const Limits& limits, const Control& control,
                    std::vector<std::string>& warnings)
      : text_(file, TextReader::Layout::lines, control),
        builder_(text_, limits, warnings),
        warnings_(warnings) {}

  Scene read() {
    Scene& scene = builder_.scene();
    scene.conventions = {.specular = SpecularModel::blinn, .quantize = Quantize::floor};
    // Under a white ambient light, a white surface shows its ambient term as it stands.
    scene.ambient = Color(1);
    builder_.set_material({.diffuse = Color(0), .ambient = Color(0.2F), .shininess = 1});

    while (text_.next_line()) {
      const std::string_view command = text_.word();
      const bool known = read_geometry(command) || read_transform(command) ||
                         read_material(command) || read_light(command) || read_setting(command);
      if (!known) text_.fail(in_quotes(command) + " is not a command of the .test format");
      text_.expect_line_end();
    }
    return builder_.finish();
  }

 private:
  // Each of these five returns false if the command is not one of its own.

  bool read_geometry(std::string_view command) {
    if (is(command, "vertex")) {
      vertices_.push_back(text_.vector());
    } else if (is(command, "vertexnormal")) {
      smooth_vertices_.push_back(text_.vector());
      normals_.push_back(text_.vector());
    } else if (is(command, "tri")) {
      builder_.add_polygon(pick(vertices_, read_corners(vertices_.size(), "vertex")), {});
    } else if (is(command, "trinormal")) {
      const glm::uvec3 corners = read_corners(normals_.size(), "vertexnormal");
      builder_.add_polygon(pick(smooth_vertices_, corners), pick(normals_, corners));
    } else if (is(command, "sphere")) {
      const Sphere sphere{text_.vector(), std::abs(text_.number())};
      sphere.radius > 0 ? builder_.add_shape(sphere) : builder_.skip_shape();
    } else {
      return false;
    }
    return true;
  }

  bool read_transform(std::string_view command) {
    const Mat4& current = builder_.transform();
    if (is(command, "translate")) {
      builder_.set_transform(current * translation(text_.vector()));
    } else if (is(command, "scale")) {
      builder_.set_transform(current * scaling(text_.vector()));
    } else if (is(command, "rotate")) {
      const Vec3 axis = text_.vector();
      if (unit_or_zero(axis) == Vec3(0)) text_.fail("the axis of a rotation cannot be zero");
      builder_.set_transform(current * rotation(axis, text_.number()));
    } else if (is(command, "pushTransform")) {
      if (saved_.size() == 1'000'000) text_.fail("a million transforms are pushed and not popped");
      saved_.push_back(current);
    } else if (is(command, "popTransform")) {
      pop_transform();
    } else {
      return false;
    }
    return true;
  }

  bool read_material(std::string_view command) {
    Material material = builder_.material();
    if (is(command, "ambient")) {
      material.ambient = builder_.read_surface_color();
    } else if (is(command, "diffuse")) {
      material.diffuse = builder_.read_surface_color();
    } else if (is(command, "specular")) {
      material.specular = material.reflectivity = builder_.read_surface_color();
    } else if (is(command, "emission")) {
      material.emission = builder_.read_light_color();
    } else if (is(command, "shininess")) {
      material.shininess = static_cast<float>(text_.number());
    } else {
      return false;
    }
    builder_.set_material(material);
    return true;
  }

  bool read_light(std::string_view command) {
    if (is(command, "point")) {
      const Vec3 position = transform_point(builder_.transform(), text_.vector());
      builder_.add_light({.color = builder_.read_light_color(),
                          .position = position,
                          .attenuation = attenuation_});
    } else if (is(command, "directional")) {
      const Vec3 towards = Mat3(builder_.transform()) * text_.vector();
      builder_.add_light({.type = LightType::directional,
                          .color = builder_.read_light_color(),
                          .direction = Vec3(0) - towards});
    } else if (is(command, "attenuation")) {
      attenuation_ = text_.vector();
      if (largest(-attenuation_) > 0 || attenuation_ == Vec3(0)) {
        text_.fail("attenuation cannot be negative, or all zero");
      }
    } else {
      return false;
    }
    return true;
  }

  bool read_setting(std::string_view command) {
    if (is(command, "size")) {
      builder_.read_size();
    } else if (is(command, "maxdepth")) {
      builder_.scene().max_bounces = static_cast<int>(text_.integer(0, 32));
    } else if (is(command, "camera")) {
      const std::array<Vec3, 3> view{text_.vector(), text_.vector(), text_.vector()};
      builder_.set_camera(view[0], view[1], view[2], text_.number());
    } else if (is_any(command, {"output", "maxverts", "maxvertnorms"})) {
      text_.rest_of_line();
    } else {
      return false;
    }
    return true;
  }

  glm::uvec3 read_corners(std::size_t count, std::string_view list) {
    if (count == 0) text_.fail("no " + in_quotes(list) + " comes before this triangle");
    const auto corner = [&] { return text_.integer(0, static_cast<std::int64_t>(count) - 1); };
    return glm::uvec3{corner(), corner(), corner()};
  }

  static std::array<Vec3, 3> pick(const std::vector<Vec3>& list, const glm::uvec3& corners) {
    return {list[corners.x], list[corners.y], list[corners.z]};
  }

  void pop_transform() {
    if (!saved_.empty()) {
      builder_.set_transform(saved_.back());
      saved_.pop_back();
    } else if (!std::exchange(has_popped_too_often_, true)) {
      text_.place().warn("no transform was pushed, so this changes nothing", warnings_);
    }
  }

  TextReader text_;
  SceneBuilder builder_;
  std::vector<std::string>& warnings_;
  std::vector<Vec3> vertices_;
  std::vector<Vec3> smooth_vertices_;
  std::vector<Vec3> normals_;
  std::vector<Mat4> saved_;
  Vec3 attenuation_{1, 0, 0};
  bool has_popped_too_often_ = false;
};

}  // namespace
}  // namespace importer

Scene read_test_scene(const File& file, const Limits& limits, const Control& control,
                      std::vector<std::string>& warnings) {
  return importer::CourseSceneReader(file, limits, control, warnings).read();
}

}  // namespace lambert
