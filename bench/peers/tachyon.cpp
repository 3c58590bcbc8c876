#include <oneapi/tbb/info.h>

#include <map>
#include <sstream>

#include "bench/peers/tracer_programs.h"
#include "renderer/scene/triangle_mesh.h"

namespace lambert::bench {
namespace {

/// Tachyon has no cones, bends no ray, and lets light through glass. It also adds the background to
/// each ray that runs out of bounces, which does no harm if that is black.
Scene as_tachyon_draws(Scene scene) {
  scene.background = Color(0);
  for (Object& object : scene.objects) {
    if (auto* cone = std::get_if<Cylinder>(&object.shape)) {
      cone->radius = cone->top_radius = (cone->radius + cone->top_radius) / 2;
    }
    if (object.material->transparency == Color(0)) continue;
    Material straight = *object.material;
    straight.ior = 1;
    object.material = std::make_shared<const Material>(straight);
    object.cast_shadows = false;
  }
  return scene;
}

class TachyonFile {
 public:
  explicit TachyonFile(const Scene& scene) : ambient_(scene.ambient.r) {
    out_.precision(7);
    put("BEGIN_SCENE\nRESOLUTION", scene.width, scene.height);
    put_camera(scene);
    put("BACKGROUND", scene.background);
    for (const Light& light : scene.lights.value_or(std::vector<Light>())) {
      put("LIGHT CENTER", light.position, "RAD 0 COLOR", light.color);
    }
    for (const Object& object : scene.objects) put_object(object);
    put("END_SCENE");
  }

  std::string text() const { return out_.str(); }

 private:
  template <class T>
  void put_value(const glm::vec<3, T>& v) {
    out_ << v.x << ' ' << v.y << ' ' << v.z << ' ';
  }
  void put_value(const auto& value) { out_ << value << ' '; }
  void put(const auto&... values) {
    (put_value(values), ...);
    out_ << '\n';
  }

  /// Tachyon is left-handed and samples a pixel's upper right corner, so its window is mirrored,
  /// and moved by half a pixel.
  void put_camera(const Scene& scene) {
    const View view = resolve_camera(scene.cameras.front(), scene, {});
    const double half_pixel = 0.5 / view.intrinsics.fy;
    const Vec2 half = Vec2(scene.width, scene.height) * half_pixel;
    put("CAMERA ZOOM 1 ASPECTRATIO 1 ANTIALIASING 0 RAYDEPTH", scene.max_bounces + 1);
    put("CENTER", view.eye, "VIEWDIR", view.axes[2], "UPDIR", -view.axes[1]);
    put("FRUSTUM", half.x + half_pixel, half_pixel - half.x, -half.y - half_pixel,
        half.y - half_pixel, "END_CAMERA");
  }

  std::string texture_of(const Material& material) {
    const auto [entry, is_new] = textures_.try_emplace(&material, textures_.size());
    std::string name = "t" + std::to_string(entry->second);
    if (is_new) {
      put("TEXDEF", name, "AMBIENT", ambient_ * material.ambient.r, "DIFFUSE", material.diffuse.r,
          "SPECULAR", material.reflectivity.r, "OPACITY", 1 - material.transparency.r,
          "PHONG PLASTIC", material.specular.r, "PHONG_SIZE", material.shininess, "COLOR",
          material.color, "TEXFUNC 0");
    }
    return name;
  }

  void put_object(const Object& object) {
    const std::string texture = texture_of(*object.material);
    if (const auto* sphere = std::get_if<Sphere>(&object.shape)) {
      put("SPHERE CENTER", sphere->center, "RAD", sphere->radius, texture);
    } else if (const auto* tube = std::get_if<Cylinder>(&object.shape)) {
      put("FCYLINDER BASE", tube->base, "APEX", tube->top, "RAD", tube->radius, texture);
    } else {
      put_mesh(*std::get<std::shared_ptr<const Mesh>>(object.shape), texture);
    }
  }

  void put_mesh(const Mesh& polygons, const std::string& texture) {
    const TriangleMesh mesh = triangulate(polygons, Mat4(1), Control());
    const auto& p = mesh.positions;
    const auto& n = polygons.normals.values;
    for (const glm::uvec3& t : mesh.triangles) {
      put(n.empty() ? "TRI V0" : "STRI V0", p[t.x], "V1", p[t.y], "V2", p[t.z]);
      if (!n.empty()) put("N0", n[t.x], "N1", n[t.y], "N2", n[t.z]);
      put(texture);
    }
  }

  float ambient_;
  std::ostringstream out_;
  std::map<const Material*, std::size_t> textures_;
};

}  // namespace

TracerRun prepare_tachyon(const Scene& scene, const testing::TempFolder& folder,
                          const std::string& png) {
  const Scene drawn = as_tachyon_draws(scene);
  return {"Tachyon",
          {"tachyon-nox", folder.write("scene.dat", TachyonFile(drawn).text()), "-o", png,
           "-format", "PNG", "-shade_phong", "-shadow_filter_off", "-boundthresh", "4",
           "-numthreads", std::to_string(tbb::info::default_concurrency())},
          drawn};
}

}  // namespace lambert::bench
