#include "grading/explain/explain.h"

#include <rapidcheck.h>

#include <algorithm>

#include "api/job.h"
#include "renderer/render.h"
#include "tests/grading/files.h"
#include "tests/pictures/random_scene.h"

namespace lambert::grading {
namespace {

Vec3 triple(const Json& list) { return {list.at(0), list.at(1), list.at(2)}; }
bool is_near(const Vec3& a, const Vec3& b) {
  return glm::distance(a, b) <= 1e-4 * (1 + glm::length(b));
}

Vec3 add_terms(const Json& shading) {
  Vec3 sum(0);
  for (const char* term : {"emission", "ambient", "clamped", "from_emitters", "from_patches"}) {
    if (shading.contains(term)) sum += triple(shading[term]);
  }
  for (const Json& light : shading["lights"]) {
    sum += triple(light["diffuse"]) + triple(light["specular"]);
  }
  return sum;
}

/// From the terms alone, as a reader would.
Vec3 add_ray(const Json& ray) {
  if (ray["hit"].is_null()) return triple(ray["color"]);
  Vec3 sum = triple(ray["local_share"]) * add_terms(ray["hit"]["shading"]);
  for (const Json& bounce : ray["bounces"]) sum += triple(bounce["share"]) * add_ray(bounce);
  return sum;
}

Json explained(const Scene& scene, int x, int y) {
  return Json::parse(explanation_json(explain_pixel(scene, {x, y}, Control())));
}

Scene scene_in(const std::string& json) { return read_job({.bytes = json}, Control()).scene; }

void check_pixel(const Scene& scene, const Frame& frame, int x, int y) {
  const Json pixel = explained(scene, x, y);
  const std::size_t i = static_cast<std::size_t>(y) * scene.width + x;
  const auto bytes = std::span(frame.color).subspan(i * frame.color_channels, frame.color_channels);
  RC_ASSERT(pixel["color"].get<std::vector<int>>() == std::vector<int>(bytes.begin(), bytes.end()));
  const float depth = pixel["depth"].is_null() ? std::numeric_limits<float>::infinity()
                                               : pixel["depth"].get<float>();
  RC_ASSERT(depth == frame.depth[i]);
  RC_ASSERT(pixel["object_id"].get<int>() == frame.object_id[i]);

  Vec3 sum(0);
  double counted = 0;
  for (const Json& sample : pixel["samples"]) {
    const bool hit = !sample["ray"]["hit"].is_null();
    sum += add_ray(sample["ray"]);
    counted += hit || !scene.transparent ? 1 : 0;
    if (scene.renderer != Renderer::zbuffer) continue;
    const auto is_kept = [](const Json& face) { return face["status"] == "kept"; };
    RC_ASSERT(std::ranges::count_if(sample["faces"], is_kept) == (hit ? 1 : 0));
  }
  const float* linear = &frame.linear_color[3 * i];
  RC_ASSERT(is_near(sum / std::max(counted, 1.0), {linear[0], linear[1], linear[2]}));
}

constexpr Channels all_explained{
    .color = true, .linear_color = true, .depth = true, .object_id = true};

TEST_CASE("an explanation is the rendered pixel, and its terms add up to it") {
  REQUIRE(rc::check([] {
    const std::uint32_t seed = *rc::gen::resize(100, rc::gen::inRange(0, 1'000'000));
    pictures::Dice dice(seed);
    Scene scene =
        pictures::random_scene(seed, dice.one_of({Renderer::zbuffer, Renderer::raytrace}));
    scene.antialias = dice.one_of({1, 1, 2, 3});
    scene.depth_test = !dice.one_in(8);
    if (dice.one_in(8)) scene.lights.reset();
    const Frame frame = render(scene, all_explained);
    for (int i = 0; i < 3; ++i) {
      const int x = scene.width / 4 + dice.below(scene.width * 3 / 4);
      check_pixel(scene, frame, x, scene.height / 4 + dice.below(scene.height / 2));
    }
  }));
}

TEST_CASE("the Z-buffer's working has each face, its plane and its fate") {
  // The pixel looks along −z from (0, 0, 5), and the next one along (0.1, 0, −1).
  const Json sample = explained(scene_in(R"({"width": 21, "height": 21, "cull": "back",
    "shading": "gouraud", "ambient": 0,
    "camera": {"position": [0, 0, 5], "intrinsics": {"fx": 10, "fy": 10, "cx": 10, "cy": 10}},
    "lights": [{"type": "directional", "direction": [0, 0, -1]}], "objects": [
      {"type": "polygon", "vertices": [[-1, -1, 0], [3, -1, 0], [-1, 3, 0]]},
      {"type": "polygon", "vertices": [[-1, -1, 4], [-1, 3, 4], [3, -1, 4]]},
      {"type": "polygon", "vertices": [[-1, -1, 2], [3, -1, -2], [-1, 3, 2]]},
      {"type": "polygon", "vertices": [[5, 5, 0], [6, 5, 0], [5, 6, 0]]}]})"),
                                10, 10)["samples"][0];
  const Json& faces = sample["faces"];
  REQUIRE(faces.size() == 3);
  CHECK(faces[0]["status"] == "hidden");
  CHECK(faces[1]["status"] == "culled");
  CHECK(faces[2]["status"] == "kept");
  const double half = std::sqrt(0.5);
  CHECK(is_near(triple(faces[2]["plane"]), {half, 0, half}));
  CHECK(faces[2]["plane"][3].get<double>() == Approx(-half));
  CHECK(faces[2]["depth"].get<double>() == Approx(4));
  CHECK(faces[2]["depth_step"].get<double>() == Approx(4 / 0.9 - 4));
  CHECK(faces[2]["inverse_depth_step"].get<double>() == Approx(-0.025));

  const Json& corners = sample["vertices"];
  CHECK(is_near({corners[0]["weight"], corners[1]["weight"], corners[2]["weight"]},
                {0.5, 0.25, 0.25}));
  CHECK(corners[1]["screen_weight"].get<double>() == Approx(0.25 * 7 / 4));
  CHECK(is_near(triple(corners[1]["shading"]["local"]), Vec3(0.8 * half)));
}

TEST_CASE("the ray tracer's working has the rays, the hits and what blocks each light") {
  const Scene scene = scene_in(R"({"renderer": "raytrace", "width": 1, "height": 1,
    "camera": {"position": [0, 0.6, 5], "look_at": [0, 0.6, 0]},
    "lights": [{"type": "point", "position": [0, 0.6, 9]}, {"type": "point", "position": [0, 6.6, 0.8]}],
    "objects": [{"type": "sphere", "material": {"specular": 1, "shininess": 2, "reflectivity": 0.5}},
                {"type": "sphere", "center": [0, 4, 0.8], "radius": 0.1, "id": 7}]})");
  const Json ray = explained(scene, 0, 0)["samples"][0]["ray"];
  CHECK(ray["hit"]["distance"].get<double>() == Approx(4.2));
  CHECK(ray["hit"]["distance_from_center"].get<double>() == Approx(0.6));
  const Json& shading = ray["hit"]["shading"];
  CHECK(is_near(triple(shading["N"]), {0, 0.6, 0.8}));
  CHECK(is_near(triple(shading["lights"][0]["R"]), {0, 0.96, 0.28}));
  CHECK(is_near(triple(shading["lights"][0]["diffuse"]), Vec3(0.8)));
  CHECK(is_near(triple(shading["lights"][0]["specular"]), Vec3(0.28 * 0.28)));
  CHECK(shading["lights"][0]["blocked_by"].is_null());
  CHECK(shading["lights"][1]["blocked_by"]["object_id"] == 7);
  CHECK(ray["bounces"][0]["kind"] == "reflected");
  CHECK(is_near(triple(ray["bounces"][0]["direction"]), {0, 0.96, 0.28}));
  CHECK(explanation_text(explain_pixel(scene, {}, Control())).contains("shadow of object 7"));
  CHECK(error_of([&] { explain_pixel(scene, {1, 0}, Control()); }).contains("no pixel (1, 0)"));
}

TEST_CASE("radiosity's working has the patch, and those that light it") {
  const Scene scene = scene_in(R"({"renderer": "radiosity", "width": 9, "height": 9,
    "radiosity": {"patches": 200}, "camera": {"position": [0, 0.5, 0.8], "look_at": [0, 0, 0]},
    "lights": [{"type": "point", "position": [0.5, 0.5, 0]}], "objects": [
      {"type": "polygon", "vertices": [[-1, 0, 1], [1, 0, 1], [1, 0, -1], [-1, 0, -1]]},
      {"type": "polygon", "vertices": [[-1, 1, 1], [-1, 1, -1], [1, 1, -1], [1, 1, 1]]}]})");
  check_pixel(scene, render(scene, all_explained), 4, 4);
  const Json sample = explained(scene, 4, 4)["samples"][0];
  CHECK(sample["patch"]["object_id"] == 1);
  REQUIRE(sample["sources"].size() == 8);
  for (const Json& source : sample["sources"]) {
    // Between small parallel patches, F = A·cos²θ/(π·r²), and here cos θ = 1/r.
    const double r = glm::distance(triple(source["position"]), triple(sample["patch"]["position"]));
    CHECK(source["object_id"] == 2);
    CHECK(source["form_factor"].get<double>() ==
          Approx(source["area"].get<double>() / (M_PI * r * r * r * r)).epsilon(0.25));
  }
}

TEST_CASE("a line over a pixel is in its explanation") {
  const Scene scene = scene_in(R"({"width": 9, "height": 9, "camera": {"position": [0, 0, 5]},
    "objects": [{"type": "sphere"}, {"type": "lines", "vertices": [[-2, 0, 2], [2, 0, 2]],
                 "segments": [[0, 1]], "size": 3, "material": {"color": [1, 0, 0]}}]})");
  const Json pixel = explained(scene, 4, 4);
  CHECK(pixel["color"] == Json{255, 0, 0});
  CHECK(pixel["depth"].get<double>() == Approx(3));
  CHECK(pixel["samples"][0]["ray"]["hit"]["object_id"] == 1);
}

}  // namespace
}  // namespace lambert::grading
