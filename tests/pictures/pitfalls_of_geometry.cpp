#include <cmath>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

// Faults that users have met in other renderers: depth, cameras and coverage.

TEST_CASE("Orthographic depth is the distance, whatever `near` is") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  Scene scene = chart(objects({rectangle({-9, -9}, {-4, 9}, 9), rectangle({-3, -9}, {3, 9}, 8),
                               rectangle({4, -9}, {9, 9}, 5)}));
  scene.cameras[0].near = GENERATE(0, 1e-6, 0.05, 0.9);
  const Picture picture = painter.draw(scene);
  CHECK(picture.depth(at(-6, 0)) == 1);
  CHECK(picture.depth(at(0, 0)) == 2);
  CHECK(picture.depth(at(6, 0)) == 5);
}

TEST_CASE("A wall has one depth, and only its range grows towards the corners") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(scene_of(R"("width": 64, "height": 64,
      "camera": {"position": [0, 0, 2], "fov": 90},)" +
                                                objects({wall(0)})));
  CHECK(picture.count([&](Place place) {
    const Vec3 ray((Vec2(place) + 0.5) / 32.0 - 1.0, 1);
    return picture.depth(place) != Approx(2).epsilon(5e-7) ||
           picture.range(place) != Approx(2 * glm::length(ray)).epsilon(1e-6);
  }) == 0);
}

TEST_CASE("Anti-aliasing never mixes depths or ids") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(pinhole(
      R"("antialias": 4,)" + objects({rectangle(Vec2(-0.4), Vec2(0.4), -1,
                                                R"("id": 10, "transform": {"rotate": [0, 0, 25]})"),
                                      wall(-3, R"("id": 20)")})));
  const auto showing = [&](int id, double depth) {
    return picture.count([&](Place place) {
      return picture.object(place) == id && picture.depth(place) == Approx(depth);
    });
  };
  CHECK(showing(10, 1) == Approx(64).margin(3));
  CHECK(showing(10, 1) + showing(20, 3) == 21 * 21);
}

TEST_CASE("Depth, back-projected with the reported camera, lies on the surface") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  // Both are x + 2y + 2z = 3.
  const std::string shape = GENERATE(
      R"({"type": "plane", "point": [1, 1, 0], "normal": [1, 2, 2]})",
      R"({"type": "polygon", "vertices": [[43, -20, 0], [-17, 30, -20], [-17, -10, 20]]})");
  const Picture picture = painter.draw(scene_of(R"("width": 64, "height": 48,
      "camera": {"position": [3, 2, 6], "look_at": [0.3, 0.1, 0], "up": [0.2, 1, 0]},)" +
                                                objects({shape})));
  const View& view = picture.frame.view;
  const Intrinsics& k = view.intrinsics;
  CHECK(picture.count([&](Place place) {
    const Vec3 ray((place.x - k.cx) / k.fx, (place.y - k.cy) / k.fy, 1);
    const Vec3 point =
        transform_point(glm::inverse(view.world_to_camera()), ray * double{picture.depth(place)});
    return std::abs(glm::dot(point, Vec3(1, 2, 2)) - 3) / 3 < 1e-5;
  }) == 64 * 48);
}

TEST_CASE("Intrinsics put the first pixel's centre at 0, 0") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture =
      painter.draw(scene_of(R"("width": 64, "height": 48,
      "camera": {"position": [0, 0, 1], "intrinsics": {"fx": 100, "fy": 100, "cx": 31.5, "cy": 23.5}},)" +
                            objects({rectangle(Vec2(-0.1025), Vec2(0.1025), 0)})));
  CHECK(picture.covered_box() == "22-41, 14-33");
  CHECK(picture.covered() == 400);
}

TEST_CASE("A look-at camera, an OpenGL pose and OpenCV extrinsics give one picture") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const auto seen_by = [&](const std::string& camera) {
    return painter.draw(scene_of(R"("width": 64, "height": 48, "camera": {)" + camera + R"(},
        "objects": [{"type": "box", "min": [0, 0, 0], "max": [1.1, 1.7, 0.6]},
                    {"type": "sphere", "center": [-1, 1, 0], "radius": 0.5}])"));
  };
  const Picture look_at = seen_by(R"("position": [3, 1, 4], "look_at": [0, 1, 0])");
  CHECK(look_at.covered() > 300);
  CHECK(differing_pixels(look_at, seen_by(R"("pose": {"maps": "camera_to_world", "axes": "opengl",
      "matrix": [[0.8, 0, 0.6, 3], [0, 1, 0, 1], [-0.6, 0, 0.8, 4], [0, 0, 0, 1]]})")) == 0);
  CHECK(differing_pixels(look_at, seen_by(R"("pose": {"maps": "world_to_camera", "axes": "opencv",
      "matrix": [[0.8, 0, -0.6, 0], [0, -1, 0, 1], [-0.6, 0, -0.8, 5]]})")) == 0);
}

/// A level camera 1 above a two-triangle floor of ±1000, with a checker of 2×2 squares.
Scene endless_floor() {
  return scene_of(R"("width": 128, "height": 96,
      "camera": {"position": [0.3, 1, 0.1], "look_at": [2, 1, -5]},
      "objects": [{"type": "mesh", "faces": [[0, 1, 2], [0, 2, 3]],
        "vertices": [[-1000, 0, 1000], [1000, 0, 1000], [1000, 0, -1000], [-1000, 0, -1000]],
        "uvs": [[-500, -500], [500, -500], [500, 500], [-500, 500]],
        "material": {"unlit": true, "texture": {"checker": [1, 0]}}}])");
}

TEST_CASE("A floor that runs behind the camera is clipped, not dropped") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture picture = painter.draw(endless_floor());
  CHECK(picture.covered_box() == "0-127, 48-95");
  CHECK(picture.covered() == 128 * 48);
}

TEST_CASE("A checker floor at a grazing angle has straight lines") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const Picture exact = Painter{Renderer::raytrace, true}.draw(endless_floor());
  CHECK(exact.count([&](Place place) { return exact.bytes(place) == grey(255); }) > 2000);
  CHECK(differing_pixels(painter.draw(endless_floor()), exact) <= 3);
}

TEST_CASE("No pixel is missed on a diagonal through pixel centres, or from inside a closed mesh") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  CHECK(painter.draw(chart(objects({rectangle(Vec2(-7.5), Vec2(7.5), 0)}))).covered() == 15 * 15);
  CHECK(painter.draw(pinhole(objects({rectangle(Vec2(-7.5), Vec2(7.5), -10)}))).covered() ==
        15 * 15);

  // The box's edges and the sphere's meridians run through pixel centres.
  for (const char* shape :
       {R"({"type": "box", "min": [-1, -1, -2], "max": [1, 1, 2]})",
        R"({"type": "sphere", "segments": 8})",
        R"({"type": "sphere", "segments": 200, "transform": {"rotate": [90, 0, 0]}})"}) {
    CHECK(painter.draw(pinhole(objects({shape}))).covered() == 21 * 21);
  }
}

TEST_CASE("A square of 80,000 triangles covers the same pixels as one of two") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  constexpr std::uint32_t side = 201;
  Mesh grid;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    grid.vertices.emplace_back(Vec2(i % side, i / side) / 10.0 - 10.5, 0);
    if (i % side == 0 || i < side) continue;
    grid.corners.insert(grid.corners.end(), {i, i - 1, i - side, i - side, i - 1, i - side - 1});
  }
  Scene scene = chart(objects({rectangle(Vec2(-10.5), Vec2(9.5), 0)}));
  const Picture coarse = painter.draw(scene);
  scene.objects[0].shape = std::make_shared<const Mesh>(grid);
  CHECK(coarse.covered() == 400);
  CHECK(painter.draw(scene).frame.object_id == coarse.frame.object_id);
}

TEST_CASE("Of walls at 100 and 100.01, the nearer wins in either order") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const std::string nearer = rectangle(Vec2(-200), Vec2(200), -100, R"("id": 7)");
  const std::string farther = rectangle(Vec2(-300), Vec2(250), -100.01, R"("id": 8)");
  for (const std::string& list : {objects({nearer, farther}), objects({farther, nearer})}) {
    const Picture picture = painter.draw(pinhole(list));
    CHECK(picture.count([&](Place place) { return picture.object(place) == 7; }) == 21 * 21);
  }
}

TEST_CASE("Of two faces on the same vertices, the earlier wins in any winding, and is lit") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const std::string second_face = GENERATE("[0, 1, 2]", "[1, 2, 0]", "[2, 1, 0]", "[0, 2, 1]");
  const auto triangle = [](const std::string& face, const std::string& color) {
    return R"({"type": "mesh", "vertices": [[-3.1, -2.3, 0.7], [2.9, -1.7, -1.3], [0.3, 2.6, -3.9]],
        "faces": [)" +
           face + R"(], "material": {"color": ")" + color + R"("}})";
  };
  const std::string view = R"("width": 96, "height": 96, "camera": {"position": [0.4, 0.3, 6]},
      "lights": [{"type": "point", "position": [2, 5, 4]}],)";
  const std::string first = triangle("[0, 1, 2]", "#ff0000");
  const Picture alone = painter.draw(scene_of(view + objects({first})));
  const Picture both =
      painter.draw(scene_of(view + objects({first, triangle(second_face, "#00ff00")})));
  CHECK(alone.covered() > 2000);
  CHECK(differing_pixels(alone, both) == 0);
}

}  // namespace
}  // namespace lambert::pictures
