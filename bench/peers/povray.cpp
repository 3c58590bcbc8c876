#include <oneapi/tbb/info.h>

#include <sstream>
#include <utility>

#include "bench/peers/tracer_programs.h"
#include "renderer/scene/triangle_mesh.h"

namespace lambert::bench {
namespace {

/// POV-Ray's glass dims a light instead of blocking it. With no shadow, it can be checked.
Scene as_povray_draws(Scene scene) {
  for (Object& object : scene.objects) object.cast_shadows = object.material->transparency.r == 0;
  return scene;
}

class PovrayFile {
 public:
  explicit PovrayFile(const Scene& scene) {
    out_.precision(7);
    const View view = resolve_camera(scene.cameras.front(), scene, {});
    put("#version 3.7; global_settings { assumed_gamma 1 max_trace_level", scene.max_bounces + 1,
        "ambient_light rgb", scene.ambient, "} background { rgb", scene.background, "}");
    put("camera { location", view.eye, "direction", view.axes[2] * view.intrinsics.fy, "right",
        view.axes[0] * static_cast<double>(scene.width), "up",
        view.axes[1] * static_cast<double>(-scene.height), "}");
    for (const Light& light : scene.lights.value_or(std::vector<Light>())) {
      put("light_source {", light.position, "rgb", light.color, "}");
    }
    const Material* current = nullptr;
    for (const Object& object : scene.objects) {
      if (std::exchange(current, object.material.get()) != object.material.get()) {
        put_texture(*current);
      }
      put_shape(object.shape);
      if (!object.cast_shadows) put("no_shadow interior { ior", current->ior, "}");
      put("}");
    }
  }

  std::string text() const { return out_.str(); }

 private:
  template <class T>
  void put_value(const glm::vec<3, T>& v) {
    out_ << '<' << v.x << ',' << v.y << ',' << v.z << "> ";
  }
  void put_value(const auto& value) { out_ << value << ' '; }
  void put(const auto&... values) {
    (put_value(values), ...);
    out_ << '\n';
  }

  /// For the objects after it. POV-Ray takes what a surface transmits from its diffuse light.
  void put_texture(const Material& material) {
    const float opacity = 1 - material.transparency.r;
    put("#default { texture { pigment { rgb", material.color, "transmit", material.transparency.r,
        "} finish { ambient", material.ambient.r / opacity, "diffuse", material.diffuse.r / opacity,
        "phong", material.specular.r, "phong_size", material.shininess, "reflection",
        material.reflectivity.r, "} } }");
  }

  /// Leaves its braces open.
  void put_shape(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
      put("sphere {", sphere->center, sphere->radius);
    } else if (const auto* cone = std::get_if<Cylinder>(&shape)) {
      put("cone {", cone->base, cone->radius, cone->top, cone->top_radius, "open");
    } else {
      put_mesh(*std::get<std::shared_ptr<const Mesh>>(shape));
    }
  }

  void put_mesh(const Mesh& polygons) {
    const TriangleMesh mesh = triangulate(polygons, Mat4(1), Control());
    put("mesh2 {");
    put_list("vertex_vectors", mesh.positions);
    if (!polygons.normals.values.empty()) put_list("normal_vectors", polygons.normals.values);
    put_list("face_indices", mesh.triangles);
  }

  void put_list(const char* name, const auto& vectors) {
    put(name, "{", vectors.size());
    for (const auto& vector : vectors) put(",", vector);
    put("}");
  }

  std::ostringstream out_;
};

}  // namespace

TracerRun prepare_povray(const Scene& scene, const testing::TempFolder& folder,
                         const std::string& png) {
  const Scene drawn = as_povray_draws(scene);
  return {"POV-Ray",
          {"povray", "+I" + folder.write("scene.pov", PovrayFile(drawn).text()), "+O" + png, "+FN",
           "File_Gamma=1", "-A", "-D", "-V", "-GA", "+W" + std::to_string(scene.width),
           "+H" + std::to_string(scene.height),
           "+WT" + std::to_string(tbb::info::default_concurrency())},
          drawn};
}

}  // namespace lambert::bench
