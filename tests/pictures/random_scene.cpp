#include "tests/pictures/random_scene.h"

#include <cmath>
#include <numbers>

namespace lambert::pictures {
namespace {

Vec3 on_circle(int step, int steps) {
  const double angle = 2 * std::numbers::pi * step / steps;
  return {std::cos(angle), std::sin(angle), 0};
}

ImageTexture random_image(Dice& dice) {
  TextureImage image{2 + dice.below(4), 2 + dice.below(4), {}, dice.one_in(3)};
  for (int i = 0; i < 4 * image.width * image.height; ++i) image.rgba.push_back(dice.below(256));
  const auto wrap = [&] { return dice.one_of({Wrap::repeat, Wrap::clamp, Wrap::mirror}); };
  return {std::make_shared<TextureImage>(image), dice.one_of({Filter::linear, Filter::nearest}),
          wrap(), wrap()};
}

/// Where a bounce goes is not defined if a vertex normal sends it back through its own face, so
/// only shapes with true normals may bounce.
Material random_material(Dice& dice, bool may_bounce) {
  Material material{.color = dice.in_cube(0.2, 1),
                    .diffuse = dice.in_cube(0.4, 1),
                    .ambient = dice.in_cube(0, 1),
                    .specular = dice.in_cube(0, 0.6),
                    .shininess = static_cast<float>(dice.between(1, 60)),
                    .ior = static_cast<float>(dice.between(1.1, 1.8)),
                    .unlit = dice.one_in(12)};
  if (dice.one_in(5)) material.emission = dice.in_cube(0, 0.4);
  if (dice.one_in(6)) material.texture = Checker{dice.in_cube(0, 1), dice.in_cube(0, 1), 3};
  if (dice.one_in(5)) material.texture = random_image(dice);
  if (!may_bounce || material.unlit) return material;
  if (dice.one_in(3)) material.reflectivity = dice.in_cube(0.1, 0.6);
  if (dice.one_in(4)) material.transparency = dice.in_cube(0.1, 0.8);
  return material;
}

void add_random_attributes(Dice& dice, Mesh& mesh, bool colors) {
  for (const Vec3& vertex : mesh.vertices) {
    mesh.uvs.values.emplace_back(vertex.x + vertex.z / 2, vertex.y);
    if (colors) mesh.colors.values.emplace_back(dice.in_cube(0, 1));
  }
}

/// A star is concave, and may be cut in many ways, so what varies across it does so linearly.
Mesh random_polygon(Dice& dice) {
  const bool star = dice.one_in(2);
  const int corners = star ? 6 + 2 * dice.below(3) : 3 + dice.below(4);
  Mesh mesh{.face_ends = {static_cast<std::uint32_t>(corners)}};
  for (int i = 0; i < corners; ++i) {
    mesh.vertices.push_back(on_circle(i, corners) * (star && i % 2 == 0 ? 0.5 : 1.4));
    mesh.corners.push_back(i);
  }
  add_random_attributes(dice, mesh, !star);
  return mesh;
}

Mesh random_mesh(Dice& dice) {
  Mesh mesh = lumpy_ball(dice, 4 + dice.below(5));
  mesh.crease_angle = dice.one_of({20, 50, 180});
  if (dice.one_in(3)) mesh.normals.values.assign(mesh.vertices.begin(), mesh.vertices.end());
  add_random_attributes(dice, mesh, dice.one_in(3));
  return mesh;
}

Model random_model(Dice& dice) {
  const auto mesh = std::make_shared<const SharedMesh>(random_mesh(dice), Control());
  return {{random_material(dice, false), random_material(dice, false)},
          {{mesh, translation({0.6, 0, 0}), 0, 0, false},
           {mesh, translation({-0.6, 0, 0}) * scaling({-0.5, 1, 0.7}), 1, 1000, dice.one_in(2)}}};
}

Object random_object(Dice& dice) {
  Object object;
  const int kind = dice.below(8);
  const int segments = kind >= 6 ? 3 + dice.below(8) : 0;
  if (kind == 0) object.shape = Box{dice.in_cube(-0.9, -0.2), dice.in_cube(0.2, 0.9)};
  if (kind == 1) object.shape = std::make_shared<const Mesh>(random_polygon(dice));
  if (kind == 2 || kind == 6) object.shape = Sphere{dice.in_cube(0, 0.2), 0.8, segments};
  if (kind == 3 || kind == 7) {
    object.shape = Cylinder{dice.in_cube(-0.7, -0.1),     dice.in_cube(0.1, 0.7), 0.5,
                            dice.one_of({0.0, 0.2, 0.5}), dice.one_in(2),         segments};
  }
  if (kind == 4) object.shape = std::make_shared<const Mesh>(random_mesh(dice));
  if (kind == 5) object.shape = std::make_shared<const Model>(random_model(dice));
  if (kind != 5) object.material = std::make_shared<Material>(random_material(dice, kind < 4));

  const Vec3 axis = dice.direction();
  object.transform = translation(dice.in_cube(-1.3, 1.3));
  object.transform *= rotation(axis, dice.between(0, 360));
  if (dice.one_in(2)) object.transform *= scaling(dice.in_cube(0.6, 1.3));
  if (dice.one_in(4)) object.transform *= scaling({1, -1, 1});
  object.cast_shadows = !dice.one_in(8);
  return object;
}

/// Gouraud shading of a concave polygon depends on how it is cut.
Shading random_shading(Dice& dice, const Object& object) {
  const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&object.shape);
  const bool star = mesh != nullptr && (*mesh)->face_count() == 1 && (*mesh)->colors.values.empty();
  if (star) return Shading::phong;
  return dice.one_of({Shading::phong, Shading::phong, Shading::flat, Shading::gouraud});
}

Light random_light(Dice& dice) {
  Light light{.type = dice.one_of({LightType::point, LightType::directional, LightType::spot}),
              .color = dice.in_cube(0.2, 0.9),
              .position = dice.direction(),
              .inner_angle = dice.between(5, 20),
              .outer_angle = dice.between(20, 50)};
  light.position.y = std::abs(light.position.y);
  light.position *= dice.between(2, 8);
  light.direction = -light.position;
  if (dice.one_in(3)) light.attenuation = {0.5, 0.05, 0.02};
  return light;
}

Camera random_camera(Dice& dice, bool may_be_among_objects) {
  Vec3 position = dice.direction();
  position.y = std::abs(position.y) * 0.8;
  const double distance = may_be_among_objects && dice.one_in(4) ? 2 : 6;
  Camera camera{.position = glm::normalize(position) * distance,
                .look_at = dice.in_cube(-0.3, 0.3),
                .up = Vec3(0, 1, 0) + dice.in_cube(-0.2, 0.2),
                .projection = dice.one_in(4) ? Projection::orthographic : Projection::perspective,
                .fov = dice.between(35, 60),
                .fov_axis = dice.one_of({FovAxis::x, FovAxis::y})};
  if (may_be_among_objects && dice.one_in(6)) camera.near = distance - 1;
  if (dice.one_in(6)) camera.far = distance + 1;
  return camera;
}

Conventions random_conventions(Dice& dice) {
  return {
      dice.one_of({Handedness::right, Handedness::left}),
      dice.one_of({FrontFace::ccw, FrontFace::cw}),
      dice.one_of({SpecularModel::phong, SpecularModel::blinn}),
      dice.one_of({Gamma::none, Gamma::srgb}),
      dice.one_of({Quantize::round, Quantize::floor}),
      dice.one_of({0.5, 0.5, 0.0}),
      dice.one_of({Reflection::add, Reflection::blend}),
      dice.one_of({Interpolation::perspective, Interpolation::perspective,
                   Interpolation::perspective, Interpolation::affine, Interpolation::scanline})};
}

}  // namespace

Mesh lumpy_ball(Dice& dice, int meridians) {
  const int rings = meridians / 2;
  Mesh mesh{.vertices = {{0, 0, 0.9}, {0, 0, -0.9}}};
  const auto vertex = [&](int ring, int meridian) -> std::uint32_t {
    if (ring < 0 || ring == rings) return ring < 0 ? 0 : 1;
    return 2 + ring * meridians + meridian % meridians;
  };
  for (int ring = 0; ring < rings; ++ring) {
    const Vec3 latitude = on_circle(ring + 1, 2 * rings + 2);
    for (int i = 0; i < meridians; ++i) {
      const Vec3 outward = on_circle(i, meridians) * latitude.y + Vec3(0, 0, latitude.x);
      mesh.vertices.push_back(outward * dice.between(0.7, 1));
      mesh.corners.insert(mesh.corners.end(),
                          {vertex(ring, i), vertex(ring, i + 1), vertex(ring - 1, i + 1),
                           vertex(ring, i + 1), vertex(ring, i), vertex(ring + 1, i)});
    }
  }
  return mesh;
}

Scene random_scene(std::uint32_t seed, Renderer renderer) {
  Dice dice(seed);
  Scene scene{.renderer = renderer,
              .width = 40 + dice.below(40),
              .height = 30 + dice.below(30),
              .antialias = dice.one_of({1, 1, 1, 1, 2}),
              .transparent = dice.one_in(8),
              .ambient = dice.in_cube(0, 0.3),
              .cull = dice.one_of({Cull::none, Cull::none, Cull::none, Cull::back, Cull::front}),
              .shadows = !dice.one_in(8),
              .max_bounces = dice.below(5),
              .conventions = random_conventions(dice)};
  if (!scene.transparent) scene.background = dice.in_cube(0, 1);
  // Interpolation on the screen means nothing for a polygon that passes the camera.
  scene.cameras = {
      random_camera(dice, scene.conventions.interpolation == Interpolation::perspective)};

  std::vector<Light> lights(1 + dice.below(3));
  for (Light& light : lights) light = random_light(dice);
  scene.lights = lights;

  for (int count = 3 + dice.below(4); count > 0; --count) {
    Object& object = scene.objects.emplace_back(random_object(dice));
    object.shading = random_shading(dice, object);
    object.id = count;
  }
  if (dice.one_in(2)) {
    scene.objects.push_back({.shape = Plane{{0, -1.5, 0}, Vec3(0, 1, 0) + dice.in_cube(-0.1, 0.1)},
                             .material = std::make_shared<Material>(random_material(dice, true)),
                             .id = 100});
    // Towards the horizon a texture's coordinates outgrow a float.
    scene.cameras[0].far = std::min(scene.cameras[0].far, 30.0);
  }
  return scene;
}

Scene transformed(Scene scene, const Mat4& change) {
  const Mat3 linear(change);
  const double scale = glm::length(linear[0]);
  for (Object& object : scene.objects) object.transform = change * object.transform;
  for (Camera& camera : scene.cameras) {
    camera.position = transform_point(change, camera.position.value_or(Vec3(0)));
    camera.look_at = transform_point(change, camera.look_at.value_or(Vec3(0)));
    camera.up = linear * camera.up / scale;
    camera.near *= scale;
    camera.far *= scale;
  }
  if (!scene.lights) return scene;
  for (Light& light : *scene.lights) {
    light.position = transform_point(change, light.position);
    light.direction = linear * light.direction;
    light.attenuation /= Vec3(1, scale, scale * scale);
  }
  return scene;
}

}  // namespace lambert::pictures
