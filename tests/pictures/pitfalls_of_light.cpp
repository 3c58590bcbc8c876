#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <set>
#include <sstream>

#include "renderer/base/parallel.h"
#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"
#include "tests/pictures/random_scene.h"

namespace lambert::pictures {
namespace {

// Faults that users have met in other renderers: shadows, normals and colours.

TEST_CASE("A thin sheet just above a floor casts a shadow from a far light") {
  // The camera looks in under the sheet's edge, where 0.01 of height casts 0.01 of shadow.
  const Picture picture = Painter{Renderer::raytrace}.draw(
      scene_of(R"("width": 21, "height": 21,
      "camera": {"position": [0, 0, 10], "projection": "orthographic", "view_height": 0.042},
      "ambient": 0, "lights": [{"type": "point", "position": [-70711, 0, 70711]}],)" +
               objects({wall(0, R"("material": {})"),
                        rectangle({-5, -5}, {0.001, 5}, 0.01, R"("material": {})")})));
  for (int x = -10; x <= 10; ++x) {
    CAPTURE(x);
    CHECK(picture.color(at(x, 0)) == grey(x >= 1 && x <= 5 ? 0 : std::sqrt(0.5)));
  }
}

TEST_CASE("A ball on a floor is one picture at any scale and in any place") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const std::string floor =
      GENERATE(R"({"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0]})",
               R"({"type": "box", "min": [-9, -1, -9], "max": [9, 0, 9]})");
  const Scene plain =
      scene_of(R"("width": 128, "height": 96,
      "camera": {"position": [0.2, 0.6, 4], "look_at": [0, 0.7, 0]},
      "lights": [{"type": "point", "position": [-4, 6, 1]}],)" +
               objects({R"({"type": "sphere", "center": [0, 1, 0], "material": {"specular": 0.4}})",
                        floor}));
  const Picture exact = Painter{painter.renderer, true}.draw(plain);

  for (const Mat4& change :
       {Mat4(1), scaling(Vec3(1e-4)), scaling(Vec3(1e4)), translation({4e5, 4e6, 0})}) {
    CAPTURE(floor, change[0][0], change[3][0]);
    const Picture picture = painter.draw(transformed(plain, change));
    CHECK(differing_pixels(picture, exact, 2) <= exact.covered() / 1000);
  }
}

/// A ball on a floor at the origin, and more objects than that a million away. The first camera
/// looks at the ball, and the second at the others.
Scene ball_far_from_the_rest() {
  Scene scene = scene_of(R"("width": 64, "height": 48,
      "cameras": [{"position": [0.2, 0.6, 4], "look_at": [0, 0.7, 0]},
                  {"position": [1000000, 1000000, 1000009], "look_at": [1000000, 1000000, 1000000]}],
      "lights": [{"type": "directional", "direction": [4, -6, -1]}],
      "objects": [{"type": "sphere", "center": [0, 1, 0], "material": {"specular": 0.4}},
                  {"type": "box", "min": [-9, -1, -9], "max": [9, 0, 9]}])");
  for (const double x : {-2, 0, 2}) scene.objects.push_back({.shape = Sphere{Vec3(x, 0, 0) + 1e6}});
  return scene;
}

TEST_CASE("What a camera is close to is drawn precisely, wherever the other objects are") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Scene scene = ball_far_from_the_rest();
  const Picture exact = Painter{painter.renderer, true}.draw(scene);
  CHECK(differing_pixels(painter.draw(scene), exact, 2) <= exact.covered() / 1000);
}

TEST_CASE("Views that lie far apart are the same side by side as alone") {
  Scene scene = ball_far_from_the_rest();
  scene.renderer = GENERATE(Renderer::zbuffer, Renderer::raytrace, Renderer::radiosity);
  scene.radiosity.patches = 50;
  const Control control;
  const PreparedScene prepared(scene, control);
  std::array<Frame, 4> frames;
  parallel_tasks(frames.size(), control, [&](std::size_t i) {
    frames.at(i) = prepared.render(scene.cameras[(i + 1) % 2], all_channels, control);
  });
  for (std::size_t i = 0; i < 2; ++i) {
    std::ranges::reverse(scene.cameras);
    const Frame alone = render(scene, all_channels);
    CHECK(std::ranges::equal(frames.at(i).linear_color, alone.linear_color));
    CHECK(std::ranges::equal(frames.at(i + 2).linear_color, alone.linear_color));
  }
}

TEST_CASE("Normals that are ten long or zero act as true unit normals") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const auto with_normal = [&](const std::string& normal) {
    const Scene scene = chart(R"("lights": [{"type": "point", "position": [5, 2, 9]}],
        "objects": [{"type": "mesh", "vertices": [[-8, -9, 6], [8, -9, -6], [0, 9, 0]],
        "material": {"color": 0.6, "specular": 0.3, "shininess": 4},
        "faces": [[0, 1, 2]], "normals": [[0.6, 0, 0.8], )" +
                              normal + ", " + normal + "]}]");
    return painter.draw(scene);
  };
  const Picture expected = with_normal("[0.6, 0, 0.8]");
  for (const char* normal : {"[6, 0, 8]", "[0, 0, 0]"}) {
    const Picture picture = with_normal(normal);
    CHECK(picture.count(
              [&](Place place) { return picture.color(place) != expected.color(place); }) == 0);
  }
}

TEST_CASE("A mirrored cube is lit and culled like the plain one") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const std::string cube = GENERATE(R"({"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1]})",
                                    R"({"type": "mesh", "crease_angle": 30,
          "vertices": [[-1, -1, -1], [1, -1, -1], [-1, 1, -1], [1, 1, -1],
                       [-1, -1, 1], [1, -1, 1], [-1, 1, 1], [1, 1, 1]],
          "faces": [[4, 5, 7, 6], [0, 2, 3, 1], [1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4]]})");
  Scene scene = scene_of(R"("width": 64, "height": 48, "camera": {"position": [3, 2.5, 4]},
      "lights": [{"type": "point", "position": [2, 6, 4]}], "cull": "back",)" +
                         objects({cube}));
  const Picture plain = painter.draw(scene);
  scene.objects[0].transform = scaling({-1, 1, 1});
  const Picture mirrored = painter.draw(scene);
  CHECK(plain.depth({32, 24}) < 5);
  CHECK(differing_pixels(plain, mirrored, 1) == 0);
}

TEST_CASE("All 256 unlit greys, and the background, come out as they went in") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const std::string gamma = GENERATE("none", "srgb");
  const std::string quantize = GENERATE("round", "floor");
  const int antialias = GENERATE(1, 3);
  CAPTURE(gamma, quantize, antialias);
  const auto place_of = [](int level) { return Place(level % 16 - 8, level / 16 - 8); };
  std::vector<std::string> tiles;
  for (int level = 0; level < 256; ++level) {
    std::ostringstream material;
    material << R"("material": {"unlit": true, "color": "#)" << std::hex << std::setfill('0')
             << std::setw(6) << level * 0x010101 << "\"}";
    tiles.push_back(
        rectangle(Vec2(place_of(level)) - 0.5, Vec2(place_of(level)) + 0.5, 0, material.str()));
  }
  Scene scene = chart(R"("background": "#1e1e1e", "conventions": {"gamma": ")" + gamma +
                      R"(", "quantize": ")" + quantize + "\"}," + objects(tiles));
  scene.antialias = antialias;
  const Picture picture = painter.draw(scene);

  std::vector<int> changed;
  for (int level = 0; level < 256; ++level) {
    if (picture.bytes(at(place_of(level).x, place_of(level).y)) != grey(level))
      changed.push_back(level);
  }
  CAPTURE(changed);
  CHECK(changed.empty());
  CHECK(picture.bytes(at(10, 10)) == grey(0x1e));
}

TEST_CASE("A white disc on a transparent background has no dark fringe") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  Scene scene = chart(R"("background": "transparent",
      "objects": [{"type": "sphere", "radius": 8, "material": {"unlit": true}}])");
  scene.antialias = GENERATE(3, 4, 7);
  scene.conventions.gamma = GENERATE(Gamma::none, Gamma::srgb);
  scene.conventions.quantize = GENERATE(Quantize::round, Quantize::floor);
  const Picture picture = painter.draw(scene);
  CHECK(picture.count([&](Place place) { return picture.alpha(place) % 255 != 0; }) > 30);
  CHECK(picture.count([&](Place place) {
    return picture.alpha(place) > 0 && picture.bytes(place) != grey(255);
  }) == 0);
  CHECK(picture.alpha(at(0, 0)) == 255);
}

TEST_CASE("A mesh and nothing else is framed and visibly shaded, at any size") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  Scene scene = scene_of(R"("width": 80, "height": 60, "objects": [{"type": "mesh",
      "vertices": [[5, 0, 0], [6, 0, 0], [5.5, 0, 1], [5.5, 1, 0.4]],
      "faces": [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]]}])");
  scene.objects[0].transform = scaling(Vec3(GENERATE(0.001, 2000.0)));
  scene.cameras[0].projection = GENERATE(Projection::perspective, Projection::orthographic);
  const Picture picture = painter.draw(scene);

  std::set<double> shades;
  std::set<int> rows;
  for (const Place place : picture.places()) {
    if (picture.object(place) == 0) continue;
    shades.insert(picture.bytes(place).x);
    rows.insert(place.y);
  }
  CHECK(rows.size() > 60 / 2);
  REQUIRE(shades.size() > 20);
  CHECK(*shades.rbegin() > 150);
  CHECK(picture.count([&](Place place) {
    const bool on_border = place.x % 79 == 0 || place.y % 59 == 0;
    return on_border && picture.object(place) != 0;
  }) == 0);
}

}  // namespace
}  // namespace lambert::pictures
