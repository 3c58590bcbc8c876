#include <rapidcheck.h>
#include <algorithm>
#include <array>
#include <cmath>

#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"
#include "tests/pictures/random_scene.h"

namespace lambert::pictures {
namespace {

Dice any_dice() { return Dice(*rc::gen::noShrink(rc::gen::arbitrary<std::uint32_t>())); }

/// A camera at the centre of a closed mesh, which is of any size and anywhere.
Scene inside_a_ball(Dice& dice, Renderer renderer) {
  Scene scene{.renderer = renderer, .width = 61, .height = 47};
  const Mesh ball = lumpy_ball(dice, dice.one_of({4, 9, 30}));
  // Looking at a vertex puts it on the middle pixel's centre.
  const Vec3 target = ball.vertices[dice.below(static_cast<int>(ball.vertices.size()))];
  scene.cameras = {{.position = Vec3(0),
                    .look_at = target,
                    .up = {0.1, 1, 0.2},
                    .fov = dice.one_of({0.01, 40.0, 170.0})}};
  if (dice.one_in(2)) {
    scene.objects = {{.shape = std::make_shared<const Mesh>(ball)}};
  } else {
    const Model model{{Material{}}, {{.geometry = std::make_shared<SharedMesh>(ball, Control())}}};
    scene.objects = {{.shape = std::make_shared<const Model>(model)}};
  }
  scene.lights = {{{.position = dice.direction() * dice.one_of({1.01, 5.0, 1e4})},
                   {.type = LightType::directional, .direction = target}}};
  const Mat4 move = translation(dice.in_cube(-100, 100));
  return transformed(scene, scaling(Vec3(std::pow(10, dice.between(-4, 4)))) * move);
}

TEST_CASE("A closed mesh has no gap for a camera ray") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  CHECK(rc::check([&] {
    Dice dice = any_dice();
    const Frame frame = render(inside_a_ball(dice, painter.renderer), {.depth = true});
    RC_ASSERT(!std::ranges::contains(frame.depth, std::numeric_limits<float>::infinity()));
  }));
}

TEST_CASE("No light leaks into a closed mesh") {
  CHECK(rc::check([] {
    Dice dice = any_dice();
    Scene scene = inside_a_ball(dice, Renderer::raytrace);
    scene.ambient = Color(0);
    RC_ASSERT(std::ranges::max(render(scene, {.linear_color = true}).linear_color) == 0.0F);
  }));
}

TEST_CASE("No ray leaks out of a closed mirror") {
  CHECK(rc::check([] {
    Dice dice = any_dice();
    Scene scene = inside_a_ball(dice, Renderer::raytrace);
    scene.background = Color(1);
    scene.shading = dice.one_of({Shading::flat, Shading::phong});
    scene.objects[0].material =
        std::make_shared<Material>(Material{.color = Color(0), .reflectivity = Color(1)});
    RC_ASSERT(std::ranges::max(render(scene, {.linear_color = true}).linear_color) == 0.0F);
  }));
}

TEST_CASE("A convex shape never shadows itself") {
  CHECK(rc::check([] {
    Dice dice = any_dice();
    Scene scene = random_scene(dice.below(1 << 30), Renderer::raytrace);
    const Mat4 transform = scene.objects[0].transform;
    scene.objects = {
        {.shape = dice.one_of<Shape>(
             {Sphere{}, Box{}, Plane{}, Cylinder{.top_radius = 0.3}, Sphere{.segments = 7}}),
         .transform = transform,
         .shading = Shading::flat}};
    scene.cull = Cull::back;
    scene.shadows = true;
    const Picture shadowed = Painter{Renderer::raytrace}.draw(scene);
    scene.shadows = false;
    RC_ASSERT(differing_pixels(shadowed, Painter{Renderer::raytrace}.draw(scene), 1) == 0);
  }));
}

TEST_CASE("Triangles that tile a square cover each of its pixels exactly once in the Z-buffer") {
  CHECK(rc::check([] {
    // Whole and half coordinates put many samples on edges and on the shared vertex.
    const Vec3 hub(*rc::gen::inRange(-15, 16) / 2.0, *rc::gen::inRange(-15, 16) / 2.0, 0);
    const std::array<Vec3, 4> rim{{{-8, -8, 0}, {8, -8, 0}, {8, 8, 0}, {-8, 8, 0}}};
    Scene scene = chart(R"("objects": [])");
    std::vector<int> times_covered(std::size_t{21} * 21);
    for (const std::size_t i : {0, 1, 2, 3}) {
      Mesh triangle{.vertices = {hub, rim.at(i), rim.at((i + 1) % 4)}, .corners = {0, 1, 2}};
      if (*rc::gen::arbitrary<bool>()) triangle.corners = {1, 0, 2};
      scene.objects = {{.shape = std::make_shared<const Mesh>(triangle)}};
      std::ranges::transform(times_covered, render(scene, {.object_id = true}).object_id,
                             times_covered.begin(), std::plus());
    }
    RC_ASSERT(std::ranges::max(times_covered) == 1);
    RC_ASSERT(std::ranges::count(times_covered, 1) == 16 * 16);
  }));
}

/// As `compare` judges by default, but with a few pixels to spare, since the pictures are tiny.
bool look_alike(const Picture& a, const Picture& b) {
  return differing_pixels(a, b, 2) <= 2 + a.covered() / 1000;
}

TEST_CASE("Scaling a scene by 10⁻⁴ or 10⁴, or moving it by 10⁶, leaves its picture") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  CHECK(rc::check([&] {
    Dice dice = any_dice();
    const Scene scene = random_scene(dice.below(1 << 30), painter.renderer);
    const Mat4 change =
        dice.one_of({scaling(Vec3(1e-4)), scaling(Vec3(1e4)), translation(1e6 * dice.direction())});
    RC_ASSERT(look_alike(painter.draw(scene), painter.draw(transformed(scene, change))));
  }));
}

TEST_CASE("The order of the objects does not matter") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  CHECK(rc::check([&] {
    Scene scene = random_scene(any_dice().below(1 << 30), painter.renderer);
    const Picture forwards = painter.draw(scene);
    std::ranges::reverse(scene.objects);
    RC_ASSERT(look_alike(forwards, painter.draw(scene)));
  }));
}

double mean_green(const Picture& picture, Place corner, int side) {
  double sum = 0;
  for (int i = 0; i < side * side; ++i) sum += picture.color(corner + Place(i % side, i / side)).y;
  return sum / (side * side);
}

TEST_CASE("Anti-aliasing gives the mean of a larger picture's pixels") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  CHECK(rc::check([&] {
    Scene scene = random_scene(any_dice().below(1 << 30), painter.renderer);
    const int n = *rc::gen::inRange(2, 9);
    scene.width /= 4;
    scene.height /= 4;
    scene.antialias = n;
    scene.transparent = false;
    const Picture small = painter.draw(scene);
    scene.width *= n;
    scene.height *= n;
    scene.antialias = 1;
    const Picture large = painter.draw(scene);
    RC_ASSERT(small.count([&](Place place) {
      return std::abs(mean_green(large, place * n, n) - small.color(place).y) > 1e-3;
    }) <= 1);
  }));
}

}  // namespace
}  // namespace lambert::pictures
