#include "tests/grading/classroom/student.h"

#include <algorithm>
#include <cmath>

#include "api/output/png.h"
#include "tests/reference/reference.h"

namespace lambert::classroom {
namespace {

using reference::Habits;

void change_materials(Scene& scene, void (*change)(Material&)) {
  for (Object& object : scene.objects) {
    if (object.material) {
      Material material = *object.material;
      change(material);
      object.material = std::make_shared<const Material>(material);
    } else if (auto* shared = std::get_if<std::shared_ptr<const Model>>(&object.shape)) {
      Model model = **shared;
      std::ranges::for_each(model.materials, change);
      *shared = std::make_shared<const Model>(model);
    }
  }
}

template <class T>
void toggle(T& value, T one, T other) {
  value = value == one ? other : one;
}

/// One square window is stretched over the whole picture.
void ignore_aspect(Scene& scene) {
  Camera& camera = scene.cameras.front();
  double window = 2 * std::tan(glm::radians(camera.fov) / 2);
  if (camera.projection == Projection::orthographic) {
    window *= glm::distance(camera.position.value_or(Vec3(0)), camera.look_at.value_or(Vec3(0)));
  }
  camera.intrinsics = {scene.width / window, scene.height / window, (scene.width - 1) / 2.0,
                       (scene.height - 1) / 2.0};
}

/// What each program believes the scene to say. The aspect comes last, since it fixes the window.
const std::vector<std::pair<std::string, void (*)(Scene&)>>& misreadings() {
  static const std::vector<std::pair<std::string, void (*)(Scene&)>> all{
      {"wrong_gamma", [](Scene& s) { toggle(s.conventions.gamma, Gamma::none, Gamma::srgb); }},
      {"wrong_pixel_center", [](Scene& s) { toggle(s.conventions.pixel_center, 0.5, 0.0); }},
      {"wrong_fov_axis", [](Scene& s) { toggle(s.cameras[0].fov_axis, FovAxis::x, FovAxis::y); }},
      {"fov_not_halved", [](Scene& s) { s.cameras[0].fov *= 2; }},
      {"no_depth_test", [](Scene& s) { s.depth_test = false; }},
      {"wrong_culling", [](Scene& s) { toggle(s.cull, Cull::front, Cull::back); }},
      {"affine_interpolation",
       [](Scene& s) {
         if (s.conventions.interpolation != Interpolation::perspective) return;
         s.conventions.interpolation = Interpolation::affine;
       }},
      {"wrong_shading_mode",
       [](Scene& s) {
         for (Object& object : s.objects) object.shading = Shading::flat;
       }},
      {"wrong_specular_model",
       [](Scene& s) {
         toggle(s.conventions.specular, SpecularModel::phong, SpecularModel::blinn);
       }},
      {"no_specular", [](Scene& s) { change_materials(s, [](Material& m) { m.specular = {}; }); }},
      {"no_ambient", [](Scene& s) { change_materials(s, [](Material& m) { m.ambient = {}; }); }},
      {"no_attenuation",
       [](Scene& s) {
         std::vector<Light> lights = s.lights.value_or(std::vector<Light>());
         for (Light& light : lights) light.attenuation = {1, 0, 0};
         s.lights = lights;
       }},
      {"no_shadows", [](Scene& s) { s.shadows = false; }},
      {"no_reflection",
       [](Scene& s) { change_materials(s, [](Material& m) { m.reflectivity = {}; }); }},
      {"wrong_reflection_weight",
       [](Scene& s) { toggle(s.conventions.reflection, Reflection::add, Reflection::blend); }},
      {"too_few_bounces", [](Scene& s) { s.max_bounces = std::max(s.max_bounces - 1, 0); }},
      {"inverted_ior",
       [](Scene& s) { change_materials(s, [](Material& m) { m.ior = 1 / m.ior; }); }},
      {"aspect_ignored", ignore_aspect},
  };
  return all;
}

void undo_clamp(reference::Pixel& pixel, bool srgb) {
  for (int c = 0; c < 3; ++c) {
    pixel.levels[c] = 255 * (srgb ? reference::encode_srgb(pixel.linear[c]) : pixel.linear[c]);
  }
}

Habits with_mistakes(Habits habits, const std::set<std::string>& mistakes) {
  habits.farthest_wins = mistakes.contains("reversed_depth_test");
  habits.keeps_negative_cosines = mistakes.contains("unclamped_cosine");
  habits.keeps_short_normals = mistakes.contains("unnormalized_normals");
  habits.normals_by_model_matrix = mistakes.contains("normals_by_model_matrix");
  habits.shadows_past_lights = mistakes.contains("shadow_past_light");
  habits.shadow_rays_start_on_surface = mistakes.contains("shadow_acne");
  return habits;
}

}  // namespace

std::string Drawing::png() const { return encode_png({bytes.data(), width, height, 4}, Control()); }

Drawing Student::draw(Scene scene) const {
  for (const auto& [name, misread] : misreadings()) {
    if (mistakes.contains(name)) misread(scene);
  }
  const reference::Oracle oracle(scene, 0, with_mistakes(habits, mistakes));
  const bool srgb = scene.conventions.gamma == Gamma::srgb;
  Drawing drawing{scene.width, scene.height, {}};
  drawing.bytes.resize(std::size_t{4} * scene.width * scene.height);
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      reference::Pixel pixel =
          oracle.pixel(mistakes.contains("flipped_horizontally") ? scene.width - 1 - x : x,
                       mistakes.contains("flipped_vertically") ? scene.height - 1 - y : y);
      if (mistakes.contains("no_clamp")) undo_clamp(pixel, srgb);
      if (mistakes.contains("swapped_red_blue")) std::swap(pixel.levels.r, pixel.levels.b);
      for (int c = 0; c < 4; ++c) {
        drawing.at(x, y)[c] = static_cast<int>(pixel.levels[c] + (truncates ? 1e-9 : 0.5));
      }
    }
  }
  return drawing;
}

std::vector<std::string> mistakes_of(Renderer renderer) {
  std::vector<std::string> names{"flipped_vertically",
                                 "flipped_horizontally",
                                 "swapped_red_blue",
                                 "wrong_gamma",
                                 "no_clamp",
                                 "wrong_pixel_center",
                                 "wrong_fov_axis",
                                 "fov_not_halved",
                                 "aspect_ignored",
                                 "wrong_culling",
                                 "wrong_shading_mode",
                                 "wrong_specular_model",
                                 "no_specular",
                                 "no_ambient",
                                 "no_attenuation",
                                 "unclamped_cosine",
                                 "unnormalized_normals",
                                 "normals_by_model_matrix"};
  if (renderer == Renderer::zbuffer) {
    names.insert(names.end(), {"no_depth_test", "reversed_depth_test", "affine_interpolation"});
  } else {
    names.insert(names.end(), {"no_shadows", "shadow_past_light", "shadow_acne", "no_reflection",
                               "wrong_reflection_weight", "too_few_bounces", "inverted_ior"});
  }
  return names;
}

int pixels_apart(const Drawing& a, const Drawing& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.bytes.size(); i += 4) {
    const auto apart = [&](int c) {
      const auto value = [&](const Drawing& drawing) {
        return drawing.bytes[i + c] * (c == 3 ? 1 : drawing.bytes[i + 3] / 255.0);
      };
      return std::abs(value(a) - value(b)) > 2;
    };
    count += apart(0) || apart(1) || apart(2) || apart(3) ? 1 : 0;
  }
  return count;
}

}  // namespace lambert::classroom
