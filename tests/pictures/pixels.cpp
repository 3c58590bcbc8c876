#include <cmath>
#include <utility>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

TEST_CASE("Colours become bytes by gamma and quantize") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene =
      chart(R"("background": [0.25, 0.2, 0.002],)" +
            objects({rectangle(Vec2(-2), Vec2(2), 0,
                               R"("material": {"color": [0.25, 0.2, 0.002], "unlit": true})")}));
  const auto check_bytes = [&](Gamma gamma, Quantize quantize, const Triple& expected) {
    scene.conventions.gamma = gamma;
    scene.conventions.quantize = quantize;
    const Picture picture = painter.draw(scene);
    CHECK(picture.bytes(at(0, 0)) == expected);
    CHECK(picture.bytes(at(9, 9)) == expected);
    CHECK(picture.color(at(0, 0)) == Triple{0.25, 0.2, 0.002});
  };
  // 63.75, 51 and 0.51; encoded, 136.96, 123.55 and 6.59.
  check_bytes(Gamma::none, Quantize::round, {64, 51, 1});
  check_bytes(Gamma::none, Quantize::floor, {63, 51, 0});
  check_bytes(Gamma::srgb, Quantize::round, {137, 124, 7});
  check_bytes(Gamma::srgb, Quantize::floor, {136, 123, 6});
}

TEST_CASE("Samples are clamped, then averaged, then encoded") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // It covers one of at(0, 0)'s four samples.
  Scene scene = chart(
      R"("antialias": 2,)" +
      objects({rectangle(Vec2(0.1), Vec2(5), 0, R"("material": {"color": 0, "emission": 3})")}));
  CHECK(painter.draw(scene).bytes(at(2, 2)) == grey(255));
  CHECK(painter.draw(scene).bytes(at(0, 0)) == grey(64));
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0.75));
  scene.conventions.gamma = Gamma::srgb;
  CHECK(painter.draw(scene).bytes(at(0, 0)) == grey(137));
}

TEST_CASE("Samples lie on an n by n grid, at (i + pixel_center) / n") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const int n = GENERATE(range(1, 9));
  const double center = GENERATE(0.5, 0.0);
  CAPTURE(n, center);
  // Of at(0, 0), it covers the left 0.35 and the top 0.78.
  Scene scene = chart(objects(
      {rectangle({-5, 0.5 - 0.78}, {-0.5 + 0.35, 5}, 0, R"("material": {"unlit": true})")}));
  scene.antialias = n;
  scene.conventions.pixel_center = center;
  const auto share_below = [&](double edge) { return std::ceil(edge * n - center) / n; };
  const Picture picture = painter.draw(scene);
  CHECK(picture.color(at(0, 0)) == grey(share_below(0.35) * share_below(0.78)));
  CHECK(picture.object(at(0, 0)) == (center == 0 ? 1 : 0));
}

TEST_CASE("On a transparent background, alpha is the covered share") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      chart(R"("background": "transparent", "antialias": 2,)" +
            objects({rectangle(Vec2(0.1), Vec2(5), 0,
                               R"("material": {"color": "#204080", "unlit": true})")})));
  REQUIRE(picture.frame.color_channels == 4);
  CHECK(picture.alpha(at(2, 2)) == 255);
  CHECK(picture.alpha(at(0, 0)) == 64);
  CHECK(picture.alpha(at(-2, 0)) == 0);
  CHECK(picture.bytes(at(0, 0)) == Triple{0x20, 0x40, 0x80});
}

TEST_CASE("The Z-buffer gives a sample on an edge to the face whose top or left edge it is") {
  const std::string turn = GENERATE("[0, 0, 0]", "[0, 180, 0]", "[0, 0, 90]");
  const Picture square = Painter{}.draw(chart(
      objects({rectangle(Vec2(-3), Vec2(3), 0, R"("transform": {"rotate": )" + turn + "}")})));
  CHECK(square.covered_box() == "7-12, 7-12");
  CHECK(square.covered() == 36);

  const Picture diamond = Painter{}.draw(chart(R"("objects": [{"type": "polygon",
      "vertices": [[4, 0, 0], [0, 4, 0], [-4, 0, 0], [0, -4, 0]]}])"));
  CHECK(diamond.object(at(-2, 2)) == 1);
  CHECK(diamond.object(at(-2, -2)) == 1);
  CHECK(diamond.object(at(2, 2)) == 0);
  CHECK(diamond.object(at(2, -2)) == 0);
  CHECK(diamond.covered() == 32);
}

TEST_CASE("Each buffer holds what the pixel's own sample sees") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = pinhole(R"("objects": [
      {"type": "sphere", "center": [0, 0, -4], "radius": 1},
      {"type": "mesh", "id": 77, "faces": [[0, 1, 2], [1, 3, 4, 2]],
       "vertices": [[-30, 0, -20], [0, -15, -20], [0, 15, -20], [30, -15, -20], [30, 15, -20]]}])");
  scene.antialias = GENERATE(1, 2, 3);
  const Picture picture = painter.draw(scene);

  CHECK(picture.depth(at(0, 0)) == Approx(3));
  CHECK(picture.object(at(0, 0)) == 1);
  CHECK(picture.face(at(0, 0)) == 0);

  CHECK(picture.depth(at(10, 5)) == Approx(20));
  CHECK(picture.range(at(10, 5)) == Approx(30));
  CHECK(picture.normal(at(10, 5)) == Triple{0, 0, 1});
  CHECK(picture.object(at(10, 5)) == 77);
  CHECK(picture.face(at(10, 5)) == 1);
  CHECK(picture.face(at(4, -7)) == 1);
  CHECK(picture.face(at(-6, 0)) == 0);

  CHECK(picture.depth(at(0, 10)) == infinity);
  CHECK(picture.range(at(0, 10)) == infinity);
  CHECK(picture.normal(at(0, 10)) == grey(0));
  CHECK(picture.object(at(0, 10)) == 0);
  CHECK(picture.face(at(0, 10)) == -1);
  if (!painter.reference) CHECK(std::cmp_equal(picture.frame.covered_pixels, picture.covered()));
}

TEST_CASE("A scene with no objects is all background") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(chart(R"("background": "#102030", "objects": [])"));
  CHECK(picture.count([&](Place place) { return picture.bytes(place) != Triple{16, 32, 48}; }) ==
        0);
  CHECK(picture.covered() == 0);
}

}  // namespace
}  // namespace lambert::pictures
