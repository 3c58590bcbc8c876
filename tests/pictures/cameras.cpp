#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

/// A 40×20 picture of the rectangle from (0, 0) to (4, 2) at z = 0.
Scene marker_seen_by(const std::string& camera) {
  return scene_of(R"("width": 40, "height": 20, "camera": {)" + camera + "}," +
                  objects({rectangle({0, 0}, {4, 2}, 0)}));
}

TEST_CASE("Each way to give a camera's zoom") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const auto box_with = [&](const std::string& members) {
    return painter.draw(marker_seen_by(R"("position": [0, 0, 10], )" + members)).covered_box();
  };
  const std::string one_pixel_a_unit = "20-23, 8-9";
  const std::string two_pixels_a_unit = "20-27, 6-9";
  CHECK(box_with(R"("fov": 90)") == one_pixel_a_unit);
  CHECK(box_with(R"("fov": 90, "fov_axis": "x")") == two_pixels_a_unit);
  CHECK(box_with(R"("view_height": 10)") == two_pixels_a_unit);
  CHECK(box_with(R"("view_height": 5, "look_at": [0, 0, 5])") == two_pixels_a_unit);
  CHECK(box_with(R"("projection": "orthographic", "fov": 90)") == one_pixel_a_unit);
  CHECK(box_with(R"("projection": "orthographic", "view_height": 10)") == two_pixels_a_unit);
  CHECK(box_with(R"("intrinsics": {"fx": 30, "fy": 10, "cx": 4.5, "cy": 14.5})") == "5-16, 13-14");
}

TEST_CASE("The top of the picture is `up`, or -z when the camera looks straight down") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  CHECK(painter.draw(marker_seen_by(R"("position": [0, 0, 10], "fov": 90, "up": [1, 0, 1])"))
            .covered_box() == "18-19, 6-9");

  Scene from_above = marker_seen_by(R"("position": [0, 10, 0], "fov": 90)");
  from_above.objects[0].transform = rotation({1, 0, 0}, -90);
  CHECK(painter.draw(from_above).covered_box() == "20-23, 8-9");
}

TEST_CASE("A left-handed camera gives the textbook projection d x / (z + d)") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // d = 5 and z = 15, so sizes are quartered. The corners still run counter-clockwise as seen.
  Scene scene = scene_of(R"("width": 40, "height": 20, "cull": "back",
      "conventions": {"handedness": "left"}, "camera": {"position": [0, 0, -5], "view_height": 20},)" +
                         objects({rectangle({0, 0}, {16, 8}, 15)}));
  const Picture picture = painter.draw(scene);
  CHECK(picture.covered_box() == "20-23, 8-9");
  CHECK(picture.depth({21, 9}) == Approx(20));
  CHECK(picture.normal({21, 9}) == Triple{0, 0, -1});
  scene.cull = Cull::front;
  CHECK(painter.draw(scene).covered() == 0);
}

TEST_CASE("near and far are planes across the view axis") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = pinhole(objects({wall(-2), wall(-4), wall(-6)}));
  scene.cameras[0].projection = GENERATE(Projection::perspective, Projection::orthographic);
  const auto depths_with = [&](double near, double far) {
    scene.cameras[0].near = near;
    scene.cameras[0].far = far;
    const Picture picture = painter.draw(scene);
    CHECK(picture.object(at(10, 10)) == picture.object(at(0, 0)));
    return picture.depth(at(10, 10));
  };
  CHECK(depths_with(1.9, 2.1) == Approx(2));
  CHECK(depths_with(2.1, infinity) == Approx(4));
  CHECK(depths_with(4.1, 5.9) == infinity);
}

TEST_CASE("The near plane cuts a shape open") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string shape =
      GENERATE(R"({"type": "sphere", "radius": 4})",
               R"({"type": "box", "min": [-4, -4, -4], "max": [4, 4, 4]})",
               R"({"type": "cylinder", "base": [0, -4, 0], "top": [0, 4, 0], "radius": 4})");
  Scene scene = chart(objects({shape}));
  scene.cameras[0].near = 7;
  CHECK(painter.draw(scene).depth(at(0, 0)) == Approx(14));
  CHECK(painter.draw(scene).normal(at(0, 0)) == Triple{0, 0, 1});
}

TEST_CASE("Without clip planes, nothing in front of the camera is lost") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture =
      painter.draw(pinhole(objects({rectangle({-1e-4, -1e-4}, {-1e-5, 1e-4}, -1e-4),
                                    rectangle(Vec2(-1e6), Vec2(1e6), -1e5), wall(1e-4)})));
  CHECK(picture.depth(at(-5, 1)) == Approx(1e-4).epsilon(1e-3));
  CHECK(picture.depth(at(5, 1)) == Approx(1e5));
}

TEST_CASE("Culling goes by the winding as seen, and by front_face") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // The nearer wall shows its back, and the farther its front.
  Scene scene = chart(objects({wall(0), wall(-1, R"("transform": {"rotate": [0, 180, 0]})")}));
  const auto seen = [&](Cull cull, FrontFace front) {
    scene.cull = cull;
    scene.conventions.front_face = front;
    return painter.draw(scene).object(at(0, 0));
  };
  CHECK(seen(Cull::none, FrontFace::ccw) == 2);
  CHECK(seen(Cull::back, FrontFace::ccw) == 1);
  CHECK(seen(Cull::front, FrontFace::ccw) == 2);
  CHECK(seen(Cull::back, FrontFace::cw) == 2);
  CHECK(seen(Cull::front, FrontFace::cw) == 1);
}

TEST_CASE("Built-in shapes face outward under every convention, mirrored or not") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string shape = GENERATE(
      R"({"type": "sphere", "radius": 4})", R"({"type": "sphere", "radius": 4, "segments": 8})",
      R"({"type": "box", "min": [-4, -4, -4], "max": [4, 4, 4]})",
      R"({"type": "cylinder", "base": [0, -4, 0], "top": [0, 4, 0], "radius": 4})",
      R"({"type": "cylinder", "base": [0, 0, -4], "top": [0, 0, 4], "radius": 4, "segments": 5})");
  Scene scene = chart(objects({shape}));
  scene.conventions.front_face = GENERATE(FrontFace::ccw, FrontFace::cw);
  scene.conventions.handedness = GENERATE(Handedness::right, Handedness::left);
  scene.objects[0].transform = scaling({GENERATE(1, -1), 1, 1});
  CAPTURE(shape, scene.conventions.front_face, scene.conventions.handedness);
  scene.cull = Cull::back;
  CHECK(painter.draw(scene).depth(at(1, 1)) < 7);
  scene.cull = Cull::front;
  CHECK(painter.draw(scene).depth(at(1, 1)) == Approx(13.5).margin(0.51));
}

TEST_CASE("Without the depth test, the Z-buffer leaves the last face on top") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      chart(R"("depth_test": false,)" +
            objects({wall(5), R"({"type": "sphere", "center": [-5, 0, 0], "radius": 3})",
                     R"({"type": "mesh", "faces": [[0, 1, 2], [3, 4, 5]], "vertices":
          [[-4, -9, 2], [9, 0, 2], [-4, 9, 2], [2, -9, 1], [9, 0, 1], [2, 9, 1]]})"})));
  const auto depth = [&](double painted) { return Approx(painter.traces() ? 5 : painted); };
  CHECK(picture.depth(at(-5, 0)) == depth(7));
  CHECK(picture.depth(at(-3, 0)) == depth(8));
  CHECK(picture.depth(at(4, 0)) == depth(9));
}

}  // namespace
}  // namespace lambert::pictures
