#include <cmath>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

/// Far below the chart. Its grey tells where a ray landed: (x + 100) / 200.
constexpr const char* ruler = R"({"type": "mesh", "faces": [[0, 1, 2, 3]], "colors": [0, 1, 1, 0],
    "vertices": [[-100, -9, -24], [100, -9, -24], [100, 20, -24], [-100, 20, -24]],
    "material": {"unlit": true}})";

Triple ruler_at(double x) { return grey((x + 100) / 200); }

/// A black plane through the origin, above the ruler.
Scene tilted_plane(const std::string& normal, const std::string& material) {
  return chart(objects({R"({"type": "plane", "point": [0, 0, 0], "normal": )" + normal +
                            R"(, "material": {"color": 0, )" + material + "}}",
                        ruler}));
}

TEST_CASE("A mirror ray leaves at the angle at which the ray came") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // It runs along (0.96, 0, −0.28).
  const Picture picture = painter.draw(tilted_plane("[4, 0, 3]", R"("reflectivity": 1)"));
  CHECK(picture.color(at(0, 0)) == (painter.traces() ? ruler_at(24 * 0.96 / 0.28) : grey(0)));
  CHECK(picture.depth(at(0, 0)) == Approx(10));
  CHECK(picture.object(at(0, 0)) == 1);
}

TEST_CASE("The grader's lift moves a new ray along the normal, and by just that much") {
  Scene scene = tilted_plane("[4, 0, 3]", R"("reflectivity": 1)");
  scene.mistakes.ray_lift = 0.5;
  // It starts at 0.5·(0.8, 0, 0.6), and runs along (0.96, 0, −0.28).
  CHECK(Painter{Renderer::raytrace}.draw(scene).color(at(0, 0)) ==
        ruler_at(0.4 + 24.3 * 0.96 / 0.28));
}

TEST_CASE("A ray bends by Snell's law: inward at a front, and outward at a back") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  // Sines of 0.8 and 0.6 are a turn whose tangent is 7/24.
  const std::string water = R"("transparency": 1, "ior": 1.333333333)";
  CHECK(painter.draw(tilted_plane("[4, 0, 3]", water)).color(at(0, 0)) == ruler_at(-7));
  CHECK(painter.draw(tilted_plane("[-3, 0, -4]", water)).color(at(0, 0)) == ruler_at(7));
}

TEST_CASE("Under total internal reflection the glass's share follows the mirror ray") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  // 1.5 × 0.8 is more than 1.
  const Scene scene = tilted_plane("[-4, 0, -3]", R"("transparency": 0.5, "reflectivity": 0.25)");
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0.75 * ruler_at(24 * 0.96 / 0.28).x));
}

TEST_CASE("A glass ball turns a ray twice") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  // The ray at x = 4 enters with sine 0.8, and leaves the ball turned by twice 16.26°.
  const double turn = std::asin(0.8) - std::asin(0.6);
  const Vec2 exit = Vec2(4, 3) - 8.0 * Vec2(std::sin(turn), std::cos(turn));  // The chord is 8.
  const Picture picture = painter.draw(chart(objects({R"({"type": "sphere", "radius": 5,
      "material": {"color": 0, "transparency": 0.5, "ior": 1.333333333}})",
                                                      ruler})));
  CHECK(picture.color(at(0, 0)) == grey(0.25 * 0.5));
  CHECK(picture.color(at(4, 0)) ==
        grey(0.25 * ruler_at(exit.x - (24 + exit.y) * std::tan(2 * turn)).x));
}

TEST_CASE("Bounces are added to the local colour, or blended with it") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  // The local colour is red, the mirror ray finds a green background, and the other a blue wall.
  Scene scene = chart(R"("background": [0, 1, 0],)" +
                      objects({wall(0, R"("material": {"color": 0, "emission": [1, 0, 0],
                              "reflectivity": 0.25, "transparency": 0.4})"),
                               wall(-5, R"("material": {"color": [0, 0, 1], "unlit": true})")}));
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{1, 0.25, 0.4});
  scene.conventions.reflection = Reflection::blend;
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{0.75 * 0.6, 0.25, 0.75 * 0.4});
  scene.max_bounces = 0;
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{1, 0, 0});
}

TEST_CASE("Two facing mirrors sum a geometric series of max_bounces + 1 terms") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  const std::string mirror =
      R"("material": {"color": 0, "emission": 0.1, "reflectivity": [0.9, 0.8, 0]})";
  // The second is behind the camera, and is met from its back.
  Scene scene = chart(R"("cull": "back",)" + objects({wall(0, mirror), wall(20, mirror)}));
  scene.max_bounces = GENERATE(0, 1, 2, 5, 32);
  const auto sum = [&](double k) {
    return 0.1 * (1 - std::pow(k, scene.max_bounces + 1)) / (1 - k);
  };
  CHECK(painter.draw(scene).color(at(3, 2)) == Triple{sum(0.9), sum(0.8), 0.1});
}

TEST_CASE("What a mirror shows is lit and shadowed as seen from the mirror") {
  const Painter painter = each_painter_of(Renderer::raytrace);
  CAPTURE(painter);
  // The mirror ray runs up to a ceiling at z = 20, where V is −z and L is (0.6, 0, −0.8).
  Scene scene = chart(
      R"("ambient": 0, "lights": [{"type": "point", "position": [3, 0, 16]}],)" +
      objects(
          {wall(0, R"("material": {"color": 0, "reflectivity": 1})"),
           wall(20, R"("material": {"color": [1, 0, 0], "specular": [0, 1, 0], "shininess": 2})"),
           rectangle({1, -1}, {2, 1}, 18)}));
  scene.cameras[0].far = 11;  // Clip planes are for camera rays alone.
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0));
  scene.objects.pop_back();
  CHECK(painter.draw(scene).color(at(0, 0)) == Triple{0.8, 0.64, 0});
}

TEST_CASE("The ray tracer counts its rays") {
  // 5×5 pixels of half-silvered glass. Shadow rays go only to the light that it faces.
  const Scene scene =
      chart(R"("lights": [{"type": "point", "position": [0, 0, 5]},
                                          {"type": "point", "position": [0, 0, -5]}],)" +
            objects({rectangle(Vec2(-2.5), Vec2(2.5), 0,
                               R"("material": {"reflectivity": 0.3, "transparency": 0.3})")}));
  const RayCounts rays = Painter{Renderer::raytrace}.draw(scene).frame.rays;
  CHECK(rays.primary == 441);
  CHECK(rays.primary_hits == 25);
  CHECK(rays.shadow == 25);
  CHECK(rays.reflection == 25);
  CHECK(rays.refraction == 25);
}

}  // namespace
}  // namespace lambert::pictures
