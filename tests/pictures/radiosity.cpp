#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <sstream>

#include "api/import/files.h"
#include "api/job.h"
#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"
#include "tests/pictures/random_scene.h"
#include "tests/reference/path_tracer.h"
#include "tests/reference/relative_error.h"

namespace lambert::pictures {
namespace {

Scene radiosity_scene(const std::string& members) {
  Scene scene = scene_of(R"("renderer": "radiosity", "width": 48, "height": 48, )" + members);
  scene.radiosity.patches = 2000;
  return scene;
}

Picture solved(const Scene& scene) { return {render(scene, all_channels)}; }

double red_at(const Picture& picture, Place place) { return picture.color(place).x; }

double mean_red(const Picture& picture) {
  double sum = 0;
  for (const Place place : picture.places()) sum += red_at(picture, place);
  return sum / static_cast<double>(picture.places().size());
}

/// A rectangle cut into n × n faces, whose front is along `across` × `up`.
Object panel(const Vec3& corner, const Vec3& across, const Vec3& up, const Material& material,
             std::uint32_t n = 1) {
  Mesh mesh;
  for (std::uint32_t i = 0; i < (n + 1) * (n + 1); ++i) {
    const Vec2 uv = Vec2(i % (n + 1), i / (n + 1)) / static_cast<double>(n);
    mesh.vertices.push_back(corner + across * uv.x + up * uv.y);
    if (uv.x == 0 || uv.y == 0) continue;
    mesh.corners.insert(mesh.corners.end(), {i - n - 2, i - n - 1, i, i - n - 2, i, i - 1});
  }
  return {.shape = std::make_shared<const Mesh>(mesh),
          .material = std::make_shared<Material>(material)};
}

struct Sheet {
  Vec3 corner, across, up;
};

/// A white sheet before a black one that emits 1 shows, on average, its form factor to it.
double form_factor(const Sheet& from, const Sheet& to, std::uint32_t cuts) {
  Scene scene = radiosity_scene(R"("objects": [])");
  scene.radiosity = {};
  scene.objects = {
      panel(from.corner, from.across, from.up, {}),
      panel(to.corner, to.across, to.up, {.color = Color(0), .emission = Color(1)}, cuts)};
  scene.width = static_cast<int>(48 * glm::length(from.across) / glm::length(from.up));
  const Vec3 middle = from.corner + (from.across + from.up) / 2.0;
  scene.cameras = {{.position = middle + glm::cross(from.across, from.up) * 0.001,
                    .look_at = middle,
                    .up = from.up,
                    .projection = Projection::orthographic,
                    .view_height = glm::length(from.up)}};
  return mean_red(solved(scene));
}

/// The inside of the cube from 0 to 1.
Scene closed_room(const Material& material, std::uint32_t cuts = 1) {
  Scene scene = radiosity_scene(
      R"("camera": {"position": [0.8, 0.7, 0.9], "look_at": [0, 0.2, 0], "fov": 90}, "objects": [])");
  const Mat3 axes(1);
  for (int k = 0; k < 3; ++k) {
    scene.objects.push_back(panel(Vec3(0), axes[k], axes[(k + 1) % 3], material, cuts));
    scene.objects.push_back(panel(Vec3(1), -axes[(k + 1) % 3], -axes[k], material, cuts));
  }
  return scene;
}

Scene scene_in_file(const std::string& path) {
  const std::string text = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  return read_job({.bytes = text}, Control()).scene;
}

/// On random pixels.
double error_against_paths(Scene scene) {
  // In a square picture, pixel centres would lie exactly on the room's edges.
  scene.width = 257;
  scene.height = 256;
  scene.antialias = 1;
  const Picture picture = solved(scene);
  const reference::PathTracer tracer(scene);
  Dice dice(1);
  std::vector<Place> places(600);
  for (Place& place : places) place = Place{dice.below(scene.width), dice.below(scene.height)};
  std::vector<Vec3> truth(places.size());
  tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
    truth[i] = tracer.pixel(places[i].x, places[i].y, 4000);
  });
  reference::RelativeError error;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Triple ours = picture.color(places[i]);
    error.add({ours.x, ours.y, ours.z}, truth[i]);
  }
  return error.rms();
}

TEST_CASE("Form factors match the published ones", "[slow]") {
  // A coarse emitter is aimed at; a fine one is found by the patches' rays.
  const std::uint32_t cuts = GENERATE(1, 40);
  CAPTURE(cuts);
  const Sheet floor{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  CHECK(form_factor(floor, {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}, cuts) ==
        Approx(0.199825).epsilon(0.01));
  CHECK(form_factor(floor, {{0, 0, 0.5}, {0, 1, 0}, {1, 0, 0}}, cuts) ==
        Approx(0.415253).epsilon(0.01));
  CHECK(form_factor(floor, {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, cuts) ==
        Approx(0.200044).epsilon(0.01));
}

TEST_CASE("Form factors are reciprocal, and emission leaves only the front", "[slow]") {
  const std::uint32_t cuts = GENERATE(1, 40);
  const Sheet large{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
  const Sheet small{{0.3, 0.2, 0.4}, {0, 0.5, 0}, {0.4, 0, 0.3}};
  const Sheet behind{{-0.2, 0, 0.1}, {0, 0, 1}, {0, 1, 0}};
  CHECK(2 * form_factor(large, small, cuts) ==
        Approx(0.25 * form_factor(small, large, cuts)).epsilon(0.01));
  CHECK(form_factor(large, behind, cuts) == 0);
}

TEST_CASE("A furnace settles at E/(1 - reflectance) in every pixel") {
  const float reflectance = GENERATE(0.5F, 0.9F);
  const std::uint32_t cuts = GENERATE(1, 36);
  CAPTURE(reflectance, cuts);
  Scene scene = closed_room({.color = Color(reflectance), .emission = Color(0.1F)}, cuts);
  for (Object& wall : scene.objects) wall.material = scene.objects[0].material;
  const Picture picture = solved(scene);
  const double expected = 0.1 / (1 - reflectance);
  CHECK(picture.count(
            [&](Place p) { return std::abs(red_at(picture, p) / expected - 1) > 0.01; }) == 0);
}

TEST_CASE("A furnace with a block in it loses no light on few patches") {
  Scene scene = closed_room({.color = Color(0.5F), .emission = Color(0.2F)});
  scene.objects.push_back(
      {.shape = Box{{0.2, 0, 0.2}, {0.5, 0.4, 0.5}}, .material = scene.objects[0].material});
  scene.radiosity.patches = GENERATE(20, 200);
  CHECK(mean_red(solved(scene)) == Approx(0.2 / (1 - 0.5)).epsilon(0.01));
}

TEST_CASE("Each pass adds one bounce, and energy is never gained") {
  Scene scene = closed_room({.color = Color(0.5F), .emission = Color(1)});
  double expected = 1.5;
  for (int passes = 0; passes < 4; ++passes, expected = 1 + expected / 2) {
    scene.radiosity.max_passes = passes;
    CHECK(mean_red(solved(scene)) == Approx(expected).epsilon(0.002));
  }

  // Whatever else is in the furnace, if it does not shine it cannot raise the level.
  scene.radiosity.max_passes = 1000;
  Dice dice(GENERATE(1, 2, 3));
  scene.objects.push_back({.shape = std::make_shared<const Mesh>(lumpy_ball(dice, 12)),
                           .transform = translation(dice.in_cube(0.2, 0.4)) * scaling(Vec3(0.25))});
  const Picture picture = solved(scene);
  CHECK(picture.count([&](Place p) { return red_at(picture, p) > 2.002; }) == 0);
  CHECK(mean_red(picture) > 1.5);
}

TEST_CASE("A room that reflects everything gets a stated clamp") {
  Scene scene = closed_room({.emission = Color(0.001F)});
  scene.radiosity.patches = 200;
  const Control control;
  const PreparedScene prepared(scene, control);
  REQUIRE(prepared.warnings().size() == 1);
  CHECK(prepared.warnings()[0].contains("0.99"));
  const Picture picture{prepared.render(scene.cameras[0], all_channels, control)};
  CHECK(mean_red(picture) == Approx(0.001 + 0.001 / (1 - 0.99)).epsilon(0.01));
}

TEST_CASE("Of two sealed rooms with one wall between, the unlit one is black") {
  Dice dice(GENERATE(1, 2, 3, 4));
  Scene scene = closed_room({.color = Color(0.9F)});
  const double wall = dice.between(0.3, 0.7);
  scene.objects.push_back(panel({wall, 0, 0}, {0, 1, 0}, {0, 0, 1}, {.color = Color(0.9F)}));
  scene.objects.push_back(
      panel({0.05, 0.9, 0.3}, {0.2, 0, 0}, {0, 0, 0.2}, {.emission = Color(1000)}));
  scene.lights = {{{.color = Color(100), .position = {wall - 0.01, 0.01, 0.5}}}};
  scene.cameras = {{.position = Vec3(0.95, 0.5, 0.5), .look_at = Vec3(0, 0.5, 0.5), .fov = 140},
                   {.position = Vec3(0.05, 0.5, 0.5), .look_at = Vec3(1, 0.5, 0.5), .fov = 140}};
  scene = transformed(scene,
                      dice.one_in(2) ? Mat4(1) : rotation(dice.direction(), dice.between(0, 360)));
  const Control control;
  const PreparedScene prepared(scene, control);
  const Picture dark{prepared.render(scene.cameras[0], all_channels, control)};
  CHECK(dark.covered() == 48 * 48);
  CHECK(mean_red(dark) == 0);
  CHECK(mean_red({prepared.render(scene.cameras[1], all_channels, control)}) > 1);
}

TEST_CASE("A wall through the very middle of a room seals it, however coarse the patches") {
  Scene scene = radiosity_scene(R"("camera": {"position": [1.9, 0, 0], "fov": 100},
    "lights": [{"type": "point", "position": [-1, 0, 0]}],
    "objects": [{"type": "box", "min": [-2, -1, -1], "max": [2, 1, 1]},
                {"type": "polygon", "vertices": [[0, -1, -1], [0, 1, -1], [0, 1, 1], [0, -1, 1]]}])");
  scene.radiosity.patches = GENERATE(1, 20, 50, 400);
  CHECK(mean_red(solved(scene)) == 0);
}

TEST_CASE("A room lit by a small bright spot stays as bright when a far ball is added", "[slow]") {
  Scene scene = closed_room({.color = Color(0.5F)});
  scene.radiosity = {};
  scene.objects.push_back(panel({0.45, 0.96, 0.45}, {0, 0, 0.06}, {0.06, 0, 0},
                                {.color = Color(0), .emission = Color(300)}));
  const double alone = mean_red(solved(scene));
  scene.objects.push_back({.shape = Sphere{{1000, 0, 0}}});
  CHECK(mean_red(solved(scene)) == Approx(alone).epsilon(0.05));
}

TEST_CASE("With no bounce, lamps give the ray tracer's diffuse picture and buffers") {
  Scene scene =
      radiosity_scene(R"("camera": {"position": [3, 4, 6]}, "ambient": 0, "background": 0.2,
    "lights": [{"type": "point", "position": [2, 5, 1], "attenuation": [1, 0.1, 0]},
               {"type": "directional", "direction": [1, -1, -1], "color": [0.1, 0.2, 0.3]},
               {"type": "spot", "position": [0, 4, 2], "direction": [0, -1, 0], "inner_angle": 10}],
    "objects": [{"type": "box", "min": [-3, -1, -3], "max": [3, 0, 3],
                 "material": {"texture": {"checker": [0.3, 0.9], "scale": 5}}},
                {"type": "sphere", "center": [0, 1, 0], "segments": 12, "material": {"diffuse": 0.5}}])");
  scene.radiosity.max_passes = 0;
  const Picture picture = solved(scene);
  scene.renderer = Renderer::raytrace;
  const Picture traced = solved(scene);
  CHECK(picture.count([&](Place p) { return !(picture.color(p) == traced.color(p)); }) == 0);
  CHECK(picture.frame.depth == traced.frame.depth);
  CHECK(picture.frame.face_id == traced.frame.face_id);
}

TEST_CASE("The default light shines through a face that the camera culls") {
  const Scene scene = pinhole(
      R"("renderer": "radiosity", "cull": "back", "radiosity": {"patches": 100},)" +
      objects({wall(-10), rectangle({2, -2}, {-2, 2}, -9.9, R"("material": {"color": 0})")}));
  CHECK(solved(scene).color(at(0, 0)) == grey(0.8));
}

TEST_CASE("A narrow spot light bounces like a small disc that shines") {
  const double angle = GENERATE(0.2, 2.0);
  CAPTURE(angle);
  // The beam falls on the origin from 1 away. The camera sees a wall that is 2 to its side.
  Scene scene = radiosity_scene(R"("objects": [],
    "camera": {"position": [1, 1, 0], "look_at": [2, 1, 0], "fov": 1})");
  scene.width = scene.height = 1;
  scene.radiosity.max_passes = 1;
  scene.objects = {panel({-2, 0, -2}, {0, 0, 4}, {4, 0, 0}, {.color = Color(0.5F)}),
                   panel({2, 0, -2}, {0, 0, 4}, {0, 2, 0}, {.color = Color(0.5F)})};
  scene.lights = {{{.type = LightType::spot,
                    .position = {0, 1, 0},
                    .inner_angle = angle,
                    .outer_angle = angle}}};
  // F = cos·cos·area/(π·d²), with cosines of 1/√5 and 2/√5, and d² = 5.
  const double radius = std::tan(angle * std::numbers::pi / 180);
  const double form_factor = 0.4 * radius * radius / 5;
  CHECK(mean_red(solved(scene)) == Approx(0.5 * 0.5 * form_factor).epsilon(0.1));
}

TEST_CASE("A wall's light bleeds onto a floor of any size") {
  const double half = GENERATE(1e3, 1e4);
  Scene scene = radiosity_scene(R"("objects": [],
    "camera": {"position": [0.3, 3, 0], "look_at": [0.3, 0, 0]},
    "lights": [{"type": "directional", "direction": [-1, 0, 0]}])");
  scene.width = scene.height = 1;
  scene.radiosity.max_passes = 1;
  scene.objects = {panel({0, 0, -0.5}, {0, 1, 0}, {0, 0, 1}, {.color = Color(0.5F)}),
                   panel({-half, 0, -half}, {0, 0, 2 * half}, {2 * half, 0, 0}, {})};
  // Lambert's formula for the unit square, from 0.3 before the middle of its foot.
  const double to_top = std::hypot(0.3, 1);
  const double form_factor =
      (std::atan(0.5 / 0.3) - 0.3 / to_top * std::atan(0.5 / to_top)) / std::numbers::pi;
  CHECK(mean_red(solved(scene)) == Approx(0.5 * form_factor).epsilon(0.05));
}

TEST_CASE("Rounding does not choose the patches, so a scaled scene looks the same") {
  // The front of one block is just halfway between the far wall and the back of the other.
  Scene scene =
      radiosity_scene(R"("camera": {"position": [0.3, 2, 5], "look_at": [0, 0.5, 0], "fov": 60},
    "lights": [{"type": "point", "position": [0, 3, 0], "intensity": 0.5}],
    "objects": [{"type": "box", "min": [-3, 0, -3], "max": [3, 4, 6]},
                {"type": "box", "min": [-1.7, 0, -1.9], "max": [-0.7, 1, -0.9]},
                {"type": "box", "min": [-2, 0, 1.2], "max": [-1, 1, 2.2]}])");
  scene.radiosity.patches = GENERATE(100, 400);
  CHECK(differing_pixels(solved(scene), solved(transformed(scene, scaling(Vec3(1e-4)))), 2) == 0);
}

TEST_CASE("The Cornell box is within 2% of a path tracer", "[slow]") {
  CHECK(error_against_paths(scene_in_file(LAMBERT_SOURCE_DIR "/examples/cornell-box.json")) < 0.02);
}

TEST_CASE("The public Cornell box needs only a camera", "[slow]") {
  const char* data = secure_getenv("LAMBERT_TEST_DATA");
  if (data == nullptr) return;
  const FolderFiles files(std::string(data) + "/cornell");
  const std::string text =
      R"({"renderer": "radiosity", "camera": {"position": [0, 1, 3.6], "look_at": [0, 1, 0]},
    "objects": [{"type": "model", "asset": "CornellBox-Original.obj"}]})";
  CHECK(error_against_paths(read_job({.bytes = text, .files = &files}, Control()).scene) < 0.02);
}

TEST_CASE("Walls of many small triangles, with T-junctions, are lit like plain ones") {
  const auto room = [](std::uint32_t cuts) {
    Scene scene = closed_room({.color = Color(0.6F)}, cuts);
    scene.objects[0] = panel({0, 0, 0}, {0.4, 0, 0}, {0, 1, 0}, {.color = Color(0.6F)}, cuts);
    scene.objects.push_back(
        panel({0.4, 0, 0}, {0.6, 0, 0}, {0, 1, 0}, {.color = Color(0.6F)}, 1 + cuts / 3));
    scene.lights = {{{.color = Color(0.4F), .position = {0.5, 0.7, 0.5}}}};
    return solved(scene);
  };
  CHECK(differing_pixels(room(1), room(90), 3) == 0);
}

TEST_CASE("A preview comes while the light is still being solved, and progress adds up") {
  const Scene scene = closed_room({.color = Color(0.5F), .emission = Color(0.25F)});
  const Control control;
  control.expect_pixels(std::uint64_t{48} * 48);
  std::vector<int> previews;
  const PreparedScene prepared(scene, control, [&](const Frame& frame) {
    previews.push_back(frame.color.front());
    CHECK(control.progress() < 1);
  });
  REQUIRE(!previews.empty());
  CHECK(previews.front() == 96);  // Direct light alone: 255 × 0.25 × 1.5.
  CHECK(control.progress() < 1);
  prepared.render(scene.cameras[0], all_channels, control);
  CHECK(control.progress() == 1);
}

}  // namespace
}  // namespace lambert::pictures
