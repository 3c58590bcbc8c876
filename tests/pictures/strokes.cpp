#include <cmath>
#include <numbers>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

std::string white_line(const std::string& ends, const std::string& members = R"("size": 1)") {
  return R"({"type": "lines", "segments": [[0, 1]], "material": {"color": 1}, "vertices": )" +
         ends + ", " + members + "}";
}

/// The sum of the red channel, which for white strokes on black is their area in pixels.
double ink(const Picture& picture) {
  double sum = 0;
  for (const Place place : picture.places()) sum += picture.color(place).x;
  return sum;
}

TEST_CASE("A line is unlit, and shared between the rows that it lies across") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      chart(R"("lights": [],)" + objects({white_line("[[-20, 5, 0], [20, 5, 0]]"),
                                          white_line("[[-20, -4.5, 0], [20, -4.5, 0]]")})));
  CHECK(picture.color(at(0, 5)) == grey(1));
  CHECK(picture.color(at(0, 6)) == grey(0));
  CHECK(picture.color(at(0, 4)) == grey(0));
  CHECK(picture.color(at(0, -4)) == grey(0.5));
  CHECK(picture.color(at(0, -5)) == grey(0.5));
}

TEST_CASE("A line is `size` pixels wide, at any slope, depth and anti-aliasing") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const double size = GENERATE(0.5, 1.0, 3.0);
  const double slope = GENERATE(0.0, 0.2, 0.6);
  // Its ends are at depths 1 and 100.
  Scene scene =
      pinhole(objects({white_line("[[-2, " + std::to_string(-2 * slope) + ", -1], [200, " +
                                      std::to_string(200 * slope) + ", -100]]",
                                  R"("size": )" + std::to_string(size))}));
  scene.antialias = GENERATE(1, 3);
  CAPTURE(size, slope, scene.antialias);
  CHECK(ink(painter.draw(scene)) == Approx(size * 21 * std::hypot(1, slope)).epsilon(0.03));
}

TEST_CASE("A point is a spot `size` pixels across, in its own colour") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(pinhole(R"("objects": [{"type": "points", "size": 7,
      "vertices": [[30, 20, -100], [0, 0, 5]], "colors": [[1, 0.5, 0], 1]}])"));
  CHECK(picture.color(at(3, 2)) == Triple{1, 0.5, 0});
  CHECK(picture.color(at(5, 2)) == Triple{1, 0.5, 0});
  CHECK(picture.color(at(8, 2)) == grey(0));
  CHECK(ink(picture) == Approx(std::numbers::pi * 3.5 * 3.5).epsilon(0.03));
}

TEST_CASE("A line blends its ends' colours") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(chart(
      objects({white_line("[[-8, 0, 0], [8, 0, 0]]", R"("colors": [[1, 0, 0], [0, 0, 1]])")})));
  CHECK(picture.color(at(4, 0)) == Triple{0.25, 0, 0.75});
}

TEST_CASE("Lines are depth-tested, and cast no shadow") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  // The line comes out of the wall at x = 0.
  const Picture picture = painter.draw(
      chart(R"("ambient": 0, "lights": [{"type": "directional", "direction": [0, -3, -4]}],)" +
            objects({white_line("[[-9, 0, -9], [9, 0, 9]]", R"("size": 3)"),
                     wall(0, R"("material": {"color": 0.5})")})));
  CHECK(picture.color(at(-4, 0)) == grey(0.4));
  CHECK(picture.color(at(4, 0)) == grey(1));
  CHECK(picture.color(at(4, -3)) == grey(0.4));
  CHECK(picture.depth(at(4, 0)) == Approx(6));
  CHECK(picture.object(at(4, 0)) == 1);
}

TEST_CASE("A line that passes the camera is clipped, not lost") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(pinhole(objects({white_line("[[0, -1, 5], [0, -1, -5]]")})));
  CHECK(picture.color(at(0, -3)) == grey(1));
  CHECK(picture.color(at(0, -10)) == grey(1));
  CHECK(picture.color(at(0, 5)) == grey(0));
}

}  // namespace
}  // namespace lambert::pictures
