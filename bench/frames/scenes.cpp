#include "bench/frames/scenes.h"

#include <array>
#include <cmath>
#include <random>

#include "bench/harness/meshes.h"

namespace lambert::bench {
namespace {

constexpr double floor_height = -1.1;
constexpr Color terracotta{0.8F, 0.35F, 0.2F};

/// The standard fixes this engine's output, though not that of its distributions.
class Dice {
 public:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
  }
  Vec3 within(const Vec3& low, const Vec3& high) {
    return Vec3{between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }
  Vec3 in_ball(double radius) {
    const Vec3 point = within(Vec3(-1), Vec3(1));
    return glm::length(point) < 1 ? radius * point : in_ball(radius);
  }

 private:
  std::mt19937 engine_;
};

Material glossy(const Color& color) { return {.color = color, .specular = Color(0.4F)}; }

template <class T>
std::shared_ptr<const T> shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

std::array<std::shared_ptr<const Material>, 4> palette() {
  return {shared(glossy(terracotta)), shared(glossy({0.2F, 0.5F, 0.8F})),
          shared(glossy({0.9F, 0.75F, 0.3F})), shared(glossy({0.3F, 0.65F, 0.4F}))};
}

Scene empty_stage() {
  Scene scene;
  scene.width = 1920;
  scene.height = 1080;
  scene.background = {0.1F, 0.12F, 0.16F};
  scene.cameras = {{.position = Vec3(1.1, 1.0, 3.0), .look_at = Vec3(0, -0.1, 0)}};
  scene.lights = {{{.color = Color(0.7F), .position = {4, 6, 5}},
                   {.color = {0.3F, 0.35F, 0.4F}, .position = {-5, 4, 3}}}};
  return scene;
}

Scene with_floor(Scene scene, const Material& material = glossy(Color(0.7F))) {
  Mesh floor{.corners = {0, 1, 2, 0, 2, 3}};
  for (const Vec2 corner : {Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
    floor.vertices.emplace_back(12 * corner.x, floor_height, 12 * corner.y);
    floor.uvs.values.emplace_back(3.0 * corner);
  }
  scene.objects.push_back({.shape = shared(std::move(floor)), .material = shared(material)});
  return scene;
}

Scene stage_with(Mesh mesh, const Material& material) {
  Scene scene = empty_stage();
  scene.objects.push_back({.shape = shared(std::move(mesh)), .material = shared(material)});
  return scene;
}

TextureImage woven_image(int size) {
  TextureImage image{.width = size, .height = size, .rgba = {}};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const double weave = std::sin(x * 0.0982) * std::sin(y * 0.0982);
      for (const double level :
           {170 + 70 * weave, 150 + 60 * std::sin(x * 0.01227), 130.0, 255.0}) {
        image.rgba.push_back(static_cast<std::uint8_t>(level));
      }
    }
  }
  return image;
}

Mat4 random_turn(Dice& dice) {
  const Vec3 axis = dice.in_ball(1);
  return rotation(axis, dice.between(0, 360));
}

}  // namespace

Scene mesh_on_floor(Mesh mesh) {
  return with_floor(stage_with(std::move(mesh), glossy(terracotta)));
}

Scene textured_knot() {
  Material material = glossy(Color(1));
  material.texture = ImageTexture{.image = shared(woven_image(1024))};
  return with_floor(stage_with(knot_mesh(70'000), material), material);
}

Scene mirror_knot() {
  Material chrome = glossy(Color(0.3F));
  chrome.reflectivity = Color(0.6F);
  return with_floor(stage_with(knot_mesh(70'000), chrome), chrome);
}

Scene glass_knot() {
  Material glass = glossy(Color(0.05F));
  glass.reflectivity = Color(0.1F);
  glass.transparency = Color(0.85F);
  return with_floor(stage_with(knot_mesh(70'000), glass));
}

Scene knot_under_lights(int count) {
  Dice dice;
  std::vector<Light> lights(count);
  for (Light& light : lights) {
    light.color = dice.within(Vec3(1), Vec3(2)) / static_cast<double>(count);
    light.position = dice.within({-6, 2, -3}, {6, 7, 6});
  }
  Scene scene = mesh_on_floor(knot_mesh(70'000));
  scene.lights = lights;
  return scene;
}

Scene hall() {
  Scene scene = empty_stage();
  scene.cameras = {{.position = Vec3(1, 1.7, 18), .look_at = Vec3(-1, 2.2, 0), .fov = 65}};
  scene.lights = {{{.color = Color(0.6F), .position = {0.5, 4.5, 12}},
                   {.color = Color(0.4F), .position = {-0.5, 4, -6}}}};
  const auto stone = shared(glossy({0.8F, 0.75F, 0.65F}));
  const auto statue = shared(knot_mesh(10'000));
  const auto bronze = shared(glossy(terracotta));
  for (int bay = 0; bay < 12; ++bay) {
    const double z = 16.5 - 3 * bay;
    for (const double x : {-6.0, -3.0, 3.0, 6.0}) {
      const Cylinder column{{x, 0, z}, {x, 5.6, z}, 0.4, 0.33, false, 48};
      scene.objects.push_back({.shape = column, .material = stone});
    }
    scene.objects.push_back(
        {.shape = Box{{-8, 5.5, z - 0.5}, {8, 5.9, z + 0.5}}, .material = stone});
    const Vec3 place(bay % 2 == 0 ? -1.5 : 1.8, 1.1, z - 3);
    scene.objects.push_back({.shape = statue, .transform = translation(place), .material = bronze});
  }
  scene.objects.push_back({.shape = Box{{-9, 0, -22}, {9, 6, 20}}, .material = stone});
  return scene;
}

Scene scattered_boxes(int count) {
  Dice dice;
  Scene scene = empty_stage();
  const auto materials = palette();
  for (int i = 0; i < count; ++i) {
    const Mat4 place = translation(dice.within({-4, -1, -4}, {3, 0, 1}));
    scene.objects.push_back({.shape = Box{Vec3(-0.025), Vec3(0.025)},
                             .transform = place * random_turn(dice),
                             .material = materials.at(i % materials.size()),
                             .id = i + 1});
  }
  return with_floor(std::move(scene));
}

Scene sphere_cloud(int count) {
  Dice dice;
  Scene scene = empty_stage();
  const auto materials = palette();
  for (int i = 0; i < count; ++i) {
    const Sphere sphere{dice.in_ball(1) * Vec3(1.7, 1, 1), dice.between(0.004, 0.012)};
    scene.objects.push_back(
        {.shape = sphere, .material = materials.at(i % materials.size()), .id = i + 1});
  }
  return with_floor(std::move(scene));
}

Scene knot_instances(int count) {
  Dice dice;
  Scene scene = empty_stage();
  const auto mesh = std::make_shared<const SharedMesh>(knot_mesh(2'000), Control());
  const auto model = shared(Model{{glossy(terracotta)}, {{.geometry = mesh}}});
  for (int i = 0; i < count; ++i) {
    const Mat4 place = translation(dice.within({-5, -1, -5}, {3, 0, 1}));
    scene.objects.push_back({.shape = model,
                             .transform = place * random_turn(dice) * scaling(Vec3(0.12)),
                             .id = i + 1});
  }
  return with_floor(std::move(scene));
}

Scene terrain() {
  constexpr std::uint32_t side = 501;
  Mesh ground;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const Vec2 at = Vec2(i % side, i / side) * 0.08 - 20.0;
    double height = -1.5;
    for (const double pitch : {0.4, 0.9, 2.1, 4.7, 9.9}) {
      height += 0.3 / pitch * std::sin(pitch * at.x + pitch) * std::cos(pitch * (at.y + at.x / 3));
    }
    ground.vertices.emplace_back(at.x, height, at.y);
    if (i % side == 0 || i < side) continue;
    ground.corners.insert(ground.corners.end(),
                          {i, i - side, i - 1, i - 1, i - side, i - side - 1});
  }
  Scene scene = stage_with(std::move(ground), glossy({0.45F, 0.6F, 0.3F}));
  scene.cameras = {{.position = Vec3(2, 1, 15), .look_at = Vec3(0, -3, 0)}};
  scene.lights = {{{.type = LightType::directional, .direction = {-1, -0.45, 0.2}}}};
  return scene;
}

Scene foliage() {
  Dice dice;
  Mesh leaves;
  for (int leaf = 0; leaf < 100'000; ++leaf) {
    const Vec3 center = dice.in_ball(1) * Vec3(1.5, 1, 1);
    for (int corner = 0; corner < 3; ++corner) {
      leaves.corners.push_back(leaves.vertices.size());
      leaves.vertices.push_back(center + dice.in_ball(0.03));
    }
  }
  return with_floor(stage_with(std::move(leaves), glossy({0.3F, 0.65F, 0.25F})));
}

Scene close_up() {
  Scene scene = mesh_on_floor(knot_mesh(300'000));
  scene.cameras = {{.position = Vec3(0.1, 0.3, 0.8), .look_at = Vec3(-0.2, -0.3, 0), .fov = 80}};
  return scene;
}

}  // namespace lambert::bench
