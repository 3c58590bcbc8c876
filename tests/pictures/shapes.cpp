#include <cmath>
#include <glm/trigonometric.hpp>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

TEST_CASE("A sphere is exact") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture =
      painter.draw(chart(R"("objects": [{"type": "sphere", "center": [1, 0, -2], "radius": 9}])"));
  CHECK(picture.depth(at(5, 4)) == Approx(12 - 7));  // 4² + 4² + 7² = 9²
  CHECK(picture.normal(at(5, 4)) == unit(4, 4, 7));
  CHECK(picture.depth(at(0, -8)) == Approx(12 - 4));
  CHECK(picture.object(at(8, 6)) == 0);
}

TEST_CASE("In perspective, a sphere's outline is its tangent cone") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // A radius of 3.1 at distance 5 has a tangent of 0.7902.
  const Picture picture = painter.draw(
      pinhole(R"("objects": [{"type": "sphere", "center": [0, 0, -5], "radius": 3.1}])"));
  CHECK(picture.count([&](Place place) {
    const bool inside = glm::length(Vec2(place - at(0, 0))) < 7.902;
    return inside != (picture.object(place) == 1);
  }) == 0);
}

TEST_CASE("A camera inside a sphere sees its wall all round") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(pinhole(R"("objects": [{"type": "sphere", "radius": 3}])"));
  CHECK(picture.count([&](Place place) { return picture.range(place) != Approx(3); }) == 0);
  CHECK(picture.normal(at(10, 5)) == unit(-10, -5, 10));
}

TEST_CASE("A plane reaches the horizon") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      pinhole(R"("objects": [{"type": "plane", "point": [500, -2, 70], "normal": [0, 3, 0]}])"));
  CHECK(picture.covered() == 21 * 10);
  CHECK(picture.depth(at(7, -1)) == Approx(20));
  CHECK(picture.depth(at(-3, -10)) == Approx(2));
  CHECK(picture.normal(at(0, -4)) == Triple{0, 1, 0});
}

TEST_CASE("A cylinder and a cone are exact") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture tube = painter.draw(chart(R"("objects": [
      {"type": "cylinder", "base": [-6.5, 0, 0], "top": [2.5, 0, 0], "radius": 5}])"));
  CHECK(tube.depth(at(-6, 3)) == Approx(6));
  CHECK(tube.normal(at(2, -4)) == Triple{0, -0.8, 0.6});
  CHECK(tube.object(at(-7, 0)) == 0);
  CHECK(tube.object(at(3, 0)) == 0);

  // The radius is 5 at y = 0, and shrinks by ¾ with each unit of height.
  const Picture cone = painter.draw(chart(R"("objects": [{"type": "cylinder",
      "base": [0, -4, 0], "top": [0, 6.666666667, 0], "radius": 8, "top_radius": 0}])"));
  CHECK(cone.depth(at(3, 0)) == Approx(6));
  CHECK(cone.normal(at(3, 0)) == unit(0.6, 0.75, 0.8));
  CHECK(cone.depth(at(0, 4)) == Approx(8));
  CHECK(cone.object(at(0, 8)) == 0);  // Not the mirror cone beyond the tip.
}

TEST_CASE("Without caps, a camera looks into a cylinder") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string funnel = R"("objects": [{"type": "cylinder",
      "base": [0, 0, 4], "top": [0, 0, -4], "radius": 8, "top_radius": 2, "caps": )";
  const Picture closed = painter.draw(chart(funnel + "true}]"));
  CHECK(closed.depth(at(5, 0)) == Approx(6));
  CHECK(closed.normal(at(5, 0)) == Triple{0, 0, 1});

  const Picture open = painter.draw(chart(funnel + "false}]"));
  CHECK(open.depth(at(5, 0)) == Approx(10));
  CHECK(open.normal(at(5, 0)) == Triple{-0.8, 0, 0.6});
  CHECK(open.object(at(1, 0)) == 0);
}

TEST_CASE("A sphere of four segments is an octahedron") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = chart(R"("objects": [{"type": "sphere", "radius": 9, "segments": 4}])");
  CHECK(painter.draw(scene).depth(at(2, 3)) == Approx(10 - (9 - 2 - 3)));
  CHECK(painter.draw(scene).normal(at(2, 3)) == unit(2, 3, 4));
  scene.shading = Shading::flat;
  CHECK(painter.draw(scene).normal(at(2, -3)) == unit(1, -1, 1));
}

TEST_CASE("Flat shading gives a sphere 32 segments in the Z-buffer alone") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture =
      painter.draw(chart(R"("shading": "flat", "objects": [{"type": "sphere", "radius": 9}])"));
  const Triple normal = picture.normal(at(1, 1));
  const double degrees = glm::degrees(std::atan2(normal.x, normal.z));
  CHECK(degrees ==
        Approx(painter.traces() ? glm::degrees(std::atan(1 / std::sqrt(79))) : 180.0 / 32));
}

TEST_CASE("A concave polygon keeps its notch") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(chart(R"("objects": [{"type": "polygon",
      "vertices": [[2, 1, 0], [1, 1, 0], [1, 2, 0], [0, 2, 0], [0, 0, 0], [2, 0, 0]],
      "transform": {"scale": 4, "translate": [-0.5, -0.5, 0]}}])"));
  CHECK(picture.covered() == 3 * 16);
  CHECK(picture.object(at(4, 4)) == 0);
}

TEST_CASE("A transform scales, turns about x, y and z, then moves, and a group's comes last") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // (1, 2, 3) → (2, 2, 3) → (2, −3, 2) → (3, 2, 2) → (4, 2, 2) → (−4, −2, 2).
  const Picture picture = painter.draw(chart(R"("objects": [{"type": "group",
      "transform": {"rotate": {"axis": [0, 0, 1], "degrees": 180}},
      "objects": [{"type": "sphere", "center": [1, 2, 3], "radius": 0.25,
        "transform": {"scale": [2, 1, 1], "rotate": [90, 0, 90], "translate": [1, 0, 0]}}]}])"));
  CHECK(picture.covered() == 1);
  CHECK(picture.depth(at(-4, -2)) == Approx(10 - 2 - 0.25));
}

}  // namespace
}  // namespace lambert::pictures
