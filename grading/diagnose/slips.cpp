#include "grading/diagnose/slips.h"

#include "grading/diagnose/scene_edits.h"
#include "renderer/base/portable_math.h"

namespace lambert::grading {
namespace {

using Id = MistakeId;

bool is_mirror(const Material& material) { return material.reflectivity != Color(0); }
bool is_glass(const Material& material) { return material.transparency != Color(0); }
bool is_glossy(const Material& material) { return material.specular != Color(0); }
bool has_image(const Material& material) {
  return std::holds_alternative<ImageTexture>(material.texture);
}
bool fades(const Light& light) { return light.attenuation != Vec3(1, 0, 0); }

bool has_vertices(const Object& object) {
  if (const auto* sphere = std::get_if<Sphere>(&object.shape)) return sphere->segments > 0;
  if (const auto* cylinder = std::get_if<Cylinder>(&object.shape)) return cylinder->segments > 0;
  return !std::holds_alternative<Plane>(object.shape);
}

bool is_scaled_unevenly(const Object& object) {
  const Mat3 squares = glm::transpose(Mat3(object.transform)) * Mat3(object.transform);
  const Mat3 uneven = squares / squares[0][0] - Mat3(1);
  return glm::length(uneven[0]) + glm::length(uneven[1]) + glm::length(uneven[2]) > 1e-6;
}

/// Leaves out what cannot change the picture, since each slip costs a small render.
class SlipLister {
 public:
  SlipLister(const Scene& scene, const Camera& camera, Kind kind)
      : scene_(scene), camera_(camera), slips_(rearrangements(kind)) {
    add_tones();
    add_sampling();
    add_window();
    add_visibility();
    add_shading_modes();
    add_lighting();
    add_shadows();
    add_bounces();
    std::erase_if(
        slips_, [&](const Slip& slip) { return !can_occur(about(slip.id), scene.renderer, kind); });
  }

  std::vector<Slip> take() && { return std::move(slips_); }

 private:
  void add(Id id, std::function<void(Scene&)> edit) { slips_.push_back({id, std::move(edit)}); }
  void add_to_materials(Id id, void (*edit)(Material&)) {
    add(id, [edit](Scene& scene) { edit_materials(scene, edit); });
  }
  void add_kernel(Id id, bool KernelMistakes::* flag) {
    add(id, [flag](Scene& scene) { scene.mistakes.*flag = true; });
  }
  void add_lens(Id id, const Vec2& zoom, const Vec2& shift = Vec2(0)) {
    slips_.push_back({.id = id, .edit_lens = [=](Intrinsics& lens) {
                        lens = {lens.fx * zoom.x, lens.fy * zoom.y, lens.cx + shift.x,
                                lens.cy + shift.y};
                      }});
  }

  void add_tones() {
    const Curve opposite = scene_.conventions.gamma == Gamma::srgb ? Curve::none : Curve::srgb;
    for (const Curve curve : {opposite, Curve::power_2_2, Curve::square_root}) {
      slips_.push_back({.id = Id::wrong_gamma, .curve = curve});
    }
    if (any_material(scene_, has_image)) {
      // A program that knows nothing of gamma does not decode its textures either.
      const Gamma other = opposite == Curve::srgb ? Gamma::srgb : Gamma::none;
      add(Id::wrong_gamma, [other](Scene& scene) { scene.conventions.gamma = other; });
      slips_.back().curve = opposite;
    }
    slips_.push_back({Id::no_clamp});
  }

  void add_sampling() {
    const double off = scene_.conventions.pixel_center > 0 ? 0.5 : -0.5;
    const auto add_shift = [&](double shift) {
      add_lens(Id::wrong_pixel_center, Vec2(1), {shift, shift});
      // A program that counts its rows upwards takes the bottom-left corner instead.
      add_lens(Id::wrong_pixel_center, Vec2(1), {shift, -shift});
    };
    add_shift(off / scene_.antialias);
    if (scene_.antialias > 1) add_shift(off);
    // x / (width − 1) puts the first and last samples on the window's edges.
    const Vec2 size(scene_.width, scene_.height);
    if (off > 0 && size.x > 1 && size.y > 1) add_lens(Id::wrong_pixel_center, (size - 1.0) / size);
  }

  void add_window() {
    if (camera_.intrinsics) return;
    const double aspect = static_cast<double>(scene_.width) / scene_.height;
    const bool vertical = camera_.view_height || camera_.fov_axis == FovAxis::y;
    if (aspect != 1) {
      add_lens(Id::wrong_fov_axis, Vec2(vertical ? aspect : 1 / aspect));
      add_lens(Id::aspect_ignored, vertical ? Vec2(aspect, 1) : Vec2(1, 1 / aspect));
    }
    if (!camera_.view_height && std::abs(camera_.fov - 90) > 0.01) {
      add_lens(Id::fov_not_halved, Vec2(tan_degrees(camera_.fov / 2) / tan_degrees(camera_.fov)));
    }
  }

  void add_visibility() {
    if (scene_.depth_test) {
      add(Id::no_depth_test, [](Scene& scene) { scene.depth_test = false; });
      add_kernel(Id::reversed_depth_test, &KernelMistakes::reversed_depth_test);
    }
    for (const Cull cull : {Cull::front, Cull::back, Cull::none}) {
      if (cull != scene_.cull) add(Id::wrong_culling, [cull](Scene& scene) { scene.cull = cull; });
    }
    if (camera_.projection != Projection::perspective) return;
    slips_.push_back({Id::depth_along_ray});
    if (scene_.conventions.interpolation == Interpolation::perspective) {
      for (const Interpolation way : {Interpolation::affine, Interpolation::scanline}) {
        add(Id::affine_interpolation,
            [way](Scene& scene) { scene.conventions.interpolation = way; });
      }
    }
  }

  void add_shading_modes() {
    for (const Shading mode : {Shading::flat, Shading::gouraud, Shading::phong}) {
      if (mode == Shading::gouraud && scene_.renderer != Renderer::zbuffer) continue;
      const auto differs = [&](const Object& object) {
        return object.shading.value_or(scene_.shading) != mode;
      };
      if (std::ranges::none_of(scene_.objects, differs)) continue;
      add(Id::wrong_shading_mode, [mode](Scene& scene) {
        for (Object& object : scene.objects) object.shading = mode;
      });
    }
  }

  void add_lighting() {
    if (any_material(scene_, is_glossy)) {
      const bool blinn = scene_.conventions.specular == SpecularModel::blinn;
      add(Id::wrong_specular_model, [blinn](Scene& scene) {
        scene.conventions.specular = blinn ? SpecularModel::phong : SpecularModel::blinn;
      });
      add_to_materials(Id::no_specular, [](Material& material) { material.specular = Color(0); });
    }
    if (scene_.ambient != Color(0)) {
      add(Id::no_ambient, [](Scene& scene) { scene.ambient = Color(0); });
    }
    if (scene_.lights && std::ranges::any_of(*scene_.lights, fades)) {
      add(Id::no_attenuation, [](Scene& scene) {
        if (!scene.lights) return;
        for (Light& light : *scene.lights) light.attenuation = {1, 0, 0};
      });
    }
    add_kernel(Id::unclamped_cosine, &KernelMistakes::unclamped_cosine);
    if (std::ranges::any_of(scene_.objects, has_vertices)) {
      add_kernel(Id::unnormalized_normals, &KernelMistakes::unnormalized_normals);
    }
    if (std::ranges::any_of(scene_.objects, is_scaled_unevenly)) {
      add_kernel(Id::normals_by_model_matrix, &KernelMistakes::normals_by_model_matrix);
    }
  }

  void add_shadows() {
    if (!scene_.shadows) return;
    add(Id::no_shadows, [](Scene& scene) { scene.shadows = false; });
    add_kernel(Id::shadow_past_light, &KernelMistakes::shadow_past_light);
    // Acne is noise, which no render can repeat. This is its limit: everything in shadow.
    add(Id::shadow_acne, [](Scene& scene) { scene.lights.emplace(); });
  }

  void add_bounces() {
    const int bounces = scene_.max_bounces;
    const bool mirrors = bounces > 0 && any_material(scene_, is_mirror);
    const bool glass = bounces > 0 && any_material(scene_, is_glass);
    if (mirrors) {
      add_to_materials(Id::no_reflection, [](Material& m) { m.reflectivity = Color(0); });
    }
    if (mirrors || glass) {
      const bool blends = scene_.conventions.reflection == Reflection::blend;
      add(Id::wrong_reflection_weight, [blends](Scene& scene) {
        scene.conventions.reflection = blends ? Reflection::add : Reflection::blend;
      });
      const auto add_limit = [&](int limit) {
        add(Id::too_few_bounces, [limit](Scene& scene) { scene.max_bounces = limit; });
      };
      add_limit(bounces - 1);
      for (int limit = std::min(bounces - 2, 3); limit > 0; --limit) add_limit(limit);
    }
    if (mirrors) {
      add_to_materials(Id::wrong_reflection_weight, [](Material& m) { m.reflectivity *= m.color; });
      add_to_materials(Id::wrong_reflection_weight, [](Material& m) {
        // With glass as well, rays of full weight would double at every bounce.
        if (is_mirror(m) && !is_glass(m)) m.reflectivity = Color(1);
      });
    }
    if (glass) add_to_materials(Id::inverted_ior, [](Material& m) { m.ior = 1 / m.ior; });
  }

  const Scene& scene_;
  const Camera& camera_;
  std::vector<Slip> slips_;
};

}  // namespace

bool can_occur(const KnownMistake& mistake, Renderer renderer, Kind kind) {
  using Needs = KnownMistake::Needs;
  using Shows = KnownMistake::Shows;
  if (mistake.shows == (kind == Kind::color ? Shows::in_depth : Shows::in_color)) return false;
  if (mistake.needs == Needs::zbuffer) return renderer == Renderer::zbuffer;
  if (mistake.needs == Needs::raytrace) return renderer == Renderer::raytrace;
  return mistake.needs == Needs::any || renderer != Renderer::radiosity;
}

std::vector<Slip> rearrangements(Kind kind) {
  std::vector<Slip> slips{{Id::flipped_vertically}, {Id::flipped_horizontally}};
  if (kind == Kind::color) slips.push_back({Id::swapped_red_blue});
  return slips;
}

std::vector<Slip> slips_for(const Scene& scene, const Camera& camera, Kind kind) {
  return SlipLister(scene, camera, kind).take();
}

}  // namespace lambert::grading
