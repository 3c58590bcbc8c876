#include <cmath>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

/// A wall at z = 0 with no ambient light.
Scene lit_wall(const std::string& lights, const std::string& material = "{}") {
  return chart(R"("ambient": 0, "lights": )" + lights + "," +
               objects({wall(0, R"("material": )" + material)}));
}

/// L is (0.6, 0, 0.8).
constexpr const char* slanting_sun = R"([{"type": "directional", "direction": [-3, 0, -4]}])";

TEST_CASE("With no light, a surface shows its emission and the ambient term") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const auto color_of = [&](const std::string& material) {
    Scene scene = lit_wall("[]", material);
    scene.ambient = {0.2F, 0.4F, 0.6F};
    return painter.draw(scene).color(at(0, 0));
  };
  CHECK(color_of(R"({"color": [0.5, 0.5, 1], "ambient": 0.5, "emission": [2, 0, 0]})") ==
        Triple{2 + 0.2 * 0.25, 0.4 * 0.25, 0.6 * 0.5});
  CHECK(color_of(R"({"diffuse": 0.5})") == Triple{0.1, 0.2, 0.3});
}

TEST_CASE("The diffuse term is light times colour times the cosine") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(lit_wall(
      R"([{"type": "point", "position": [0, 0, 4], "color": [1, 0.5, 0.25], "intensity": 2}])",
      R"({"color": [0.5, 1, 1], "diffuse": [0.5, 0.6, 0.8]})"));
  CHECK(picture.color(at(0, 0)) == Triple{0.5, 0.6, 0.4});
  CHECK(picture.color(at(3, 0)) == Triple{0.5 * 0.8, 0.6 * 0.8, 0.4 * 0.8});
  CHECK(picture.color(at(8, -8)) == Triple{0.5 / 3, 0.6 / 3, 0.4 / 3});
}

TEST_CASE("A directional light is the same everywhere, and lights add up") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(lit_wall(R"([
      {"type": "directional", "direction": [-3, 0, -4], "color": [1, 0.5, 0]},
      {"type": "directional", "direction": [0, 12, -5], "color": [0, 1, 1]}])"));
  const Triple expected{0.8, 0.4 + 5.0 / 13, 5.0 / 13};
  CHECK(picture.count([&](Place place) { return picture.color(place) != expected; }) == 0);
}

TEST_CASE("A light behind a surface gives it neither diffuse light nor a highlight") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = lit_wall(R"([{"type": "directional", "direction": [-4, 0, 1]}])",
                         R"({"specular": 1, "shininess": 1})");
  scene.conventions.specular = SpecularModel::blinn;  // N·H is 0.62 here.
  scene.shadows = false;
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0));
}

TEST_CASE("A point light fades by c + l d + q d²") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      lit_wall(R"([{"type": "point", "position": [0, 0, 4], "attenuation": [0.5, 0.2, 0.04]}])"));
  CHECK(picture.color(at(0, 0)) == grey(1 / (0.5 + 0.8 + 0.64)));
  CHECK(picture.color(at(0, 3)) == grey(0.8 / (0.5 + 1 + 1)));
}

TEST_CASE("Highlights follow Phong or Blinn, and do not take the base colour") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = lit_wall(slanting_sun, R"({"color": 0, "specular": [1, 0.5, 0], "shininess": 4})");
  // R is (−0.6, 0, 0.8), so R·V is 0.8.
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{0.4096, 0.2048, 0});
  // H is along (0.6, 0, 1.8), so (N·H)² is 0.9.
  scene.conventions.specular = SpecularModel::blinn;
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{0.81, 0.405, 0});
}

TEST_CASE("Shininess may be any number from 0 up") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const double shininess = GENERATE(0, 0.5, 1, 7.25, 32, 100, 2000);
  CAPTURE(shininess);
  // A light at this slant makes R·V = 399/401.
  const Scene scene =
      lit_wall(R"([{"type": "directional", "direction": [-40, 0, -399]}])",
               R"({"color": 0, "specular": 1, "shininess": )" + std::to_string(shininess) + "}");
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(std::pow(399.0 / 401, shininess)));
}

TEST_CASE("In perspective, V points at the eye") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      pinhole(R"("ambient": 0, "lights": [{"type": "directional", "direction": [0, 0, -1]}],)" +
              objects({wall(-10, R"("material": {"color": 0, "specular": 1, "shininess": 2})")})));
  CHECK(picture.color(at(0, 0)) == grey(1));
  CHECK(picture.color(at(5, 0)) == grey(100.0 / 125));
}

TEST_CASE("A spot light is full within its inner angle, and gone past its outer one") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string spot = R"([{"type": "spot", "position": [0, 0, 4], "direction": [0, 0, -2], )";
  // at(2, 0) to at(5, 0) are 26.6°, 36.9°, 45° and 51.3° from the axis.
  const Picture soft = painter.draw(lit_wall(spot + R"("inner_angle": 30, "outer_angle": 50}])"));
  CHECK(soft.color(at(2, 0)) == grey(4 / std::sqrt(20)));
  const double share_at_3 = soft.color(at(3, 0)).x / 0.8;
  const double share_at_4 = soft.color(at(4, 0)).x / std::sqrt(0.5);
  CHECK((0.95 > share_at_3 && share_at_3 > share_at_4 && share_at_4 > 0.05));
  CHECK(soft.color(at(5, 0)) == grey(0));

  const Picture hard =
      painter.draw(lit_wall(spot + R"("outer_angle": 40, "attenuation": [0, 1, 0]}])"));
  CHECK(hard.color(at(3, 0)) == grey(0.8 / 5));
  CHECK(hard.color(at(4, 0)) == grey(0));
}

TEST_CASE("By default a grey surface is lit from the camera, with ambient light 0.1") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(pinhole(objects({wall(-10)})));
  CHECK(picture.color(at(0, 0)) == grey(0.8 * 1.1));
  CHECK(picture.color(at(10, 5)) == grey(0.8 * (0.1 + 10.0 / 15)));
}

TEST_CASE("An unlit material shows its base colour alone") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Scene scene = lit_wall(
      slanting_sun, R"({"color": [0.1, 0.2, 0.3], "unlit": true, "specular": 1, "shininess": 1})");
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{0.1, 0.2, 0.3});
}

TEST_CASE("Only the ray tracer casts shadows, and only from between a point and its light") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // The tile at height 4 hides the sun from at(0, 0).
  const auto tile = [](const std::string& members) {
    return rectangle({2, -1}, {4, 1}, 4, members);
  };
  Scene scene = lit_wall(slanting_sun);
  scene.ambient = Color(0.1F);
  scene.objects.push_back(chart(objects({tile(R"("material": {"transparency": 1})")})).objects[0]);
  bool shadowed = painter.traces();

  SECTION("glass blocks light too") {}
  SECTION("a face that the camera culls still blocks it") {
    scene.objects[1].transform = translation({0, 0, 8}) * scaling({1, 1, -1});
    scene.cull = Cull::back;
  }
  SECTION("shadows: false") { shadowed = scene.shadows = false; }
  SECTION("cast_shadows: false") { shadowed = scene.objects[1].cast_shadows = false; }
  SECTION("a point light past the tile") { scene.lights = {{{.position = {3.03, 0, 4.04}}}}; }
  SECTION("a point light before the tile") {
    scene.lights = {{{.position = {2.97, 0, 3.96}}}};
    shadowed = false;
  }
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(shadowed ? 0.1 : 0.9));
}

}  // namespace
}  // namespace lambert::pictures
