#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

TEST_CASE("a scene of no objects has the documented defaults") {
  const Job job = read(scene_of(""));
  CHECK(job.scene.renderer == Renderer::zbuffer);
  CHECK(std::pair(job.scene.width, job.scene.height) == std::pair(640, 480));
  CHECK(job.scene.ambient == Color(0.1F));
  CHECK(!job.scene.lights);
  CHECK(!job.depth_scale);
  CHECK(file_names(job) == std::vector<std::string>{"color.png"});
}

TEST_CASE("each top-level key and convention reaches the scene") {
  const Job job = read(scene_with(R"("renderer": "raytrace", "width": 3, "height": 4,
    "antialias": 5, "background": "Transparent", "ambient": [0, 1, 2], "shading": "flat",
    "cull": "front", "depth_test": false, "shadows": false, "max_bounces": 32, "depth_scale": 10,
    "radiosity": {"patches": 100}, "outputs": ["depth.npy", "MASK.png", "depth.npy"],
    "conventions": {"handedness": "left", "front_face": "cw", "specular": "blinn", "gamma": "srgb",
      "quantize": "floor", "pixel_center": 0, "reflection": "blend", "interpolation": "scanline"})"));
  const Scene& scene = job.scene;
  CHECK(std::tuple(scene.width, scene.height, scene.antialias, scene.max_bounces) ==
        std::tuple(3, 4, 5, 32));
  CHECK((scene.transparent && !scene.depth_test && !scene.shadows));
  CHECK(scene.ambient == Color(0, 1, 2));
  CHECK(scene.shading == Shading::flat);
  CHECK(scene.cull == Cull::front);
  CHECK(scene.radiosity.patches == 100);
  CHECK(job.depth_scale == 10);
  CHECK(file_names(job) == std::vector<std::string>{"depth.npy", "mask.png"});
  CHECK(scene.conventions.handedness == Handedness::left);
  CHECK(scene.conventions.front_face == FrontFace::cw);
  CHECK(scene.conventions.specular == SpecularModel::blinn);
  CHECK(scene.conventions.gamma == Gamma::srgb);
  CHECK(scene.conventions.quantize == Quantize::floor);
  CHECK(scene.conventions.pixel_center == 0);
  CHECK(scene.conventions.reflection == Reflection::blend);
  CHECK(scene.conventions.interpolation == Interpolation::scanline);
}

TEST_CASE("wrong settings name their cause") {
  check_mistake(scene_with(R"("width": 1.5)"), "/width", "whole number");
  check_mistake(scene_with(R"("width": "640")"), "/width", R"(found the string "640")");
  check_mistake(scene_with(R"("antialias": 9)"), "/antialias", "from 1 to 8");
  check_mistake(scene_with(R"("renderer": "raytracer")"), "/renderer", R"("raytrace"?)");
  check_mistake(scene_with(R"("outputs": [])"), "/outputs", "at least one");
  check_mistake(scene_with(R"("outputs": ["color.jpeg"])"), "/outputs/0", R"("color.jpg"?)");
  check_mistake(scene_with(R"("background": [255, 0, 0])"), "/background", "divide by 255");
  check_mistake(scene_with(R"("background": "#12345g")"), "/background", "#rrggbb");
  check_mistake(scene_with(R"("ambient": [0, -1, 0])"), "/ambient/1", "at least 0");
  check_mistake(scene_with(R"("ambient": 1e39)"), "/ambient", "at most 1e+15");
}

TEST_CASE("#rrggbb is decoded under srgb, and numbers never are") {
  CHECK(read(scene_with(R"("background": "#FF3300")")).scene.background == Color(1, 0.2F, 0));
  const Scene scene =
      read(scene_with(
               R"("background": "#808080", "ambient": 0.5, "conventions": {"gamma": "srgb"})"))
          .scene;
  CHECK(scene.background.g == Approx(0.2158605));
  CHECK(scene.ambient == Color(0.5F));
}

TEST_CASE("overrides replace the scene's keys, under the same rules") {
  const Request request{.overrides = {{"renderer", "RAYTRACE"},
                                      {"width", "1920"},
                                      {"shadows", "False"},
                                      {"background", "1, 0.5,0"},
                                      {"ambient", "#ffffff"},
                                      {"outputs", "color.png, depth.npy"}}};
  const Job job = read(request, scene_with(R"("renderer": "other", "width": 5, "height": 6,
                                              "background": "transparent")"));
  CHECK(job.scene.renderer == Renderer::raytrace);
  CHECK(std::pair(job.scene.width, job.scene.height) == std::pair(1920, 6));
  CHECK((!job.scene.shadows && !job.scene.transparent));
  CHECK(job.scene.background == Color(1, 0.5F, 0));
  CHECK(job.scene.ambient == Color(1));
  CHECK(file_names(job) == std::vector<std::string>{"color.png", "depth.npy"});

  check_mistake(scene_of(""), "/width", "\"wide\"", {.overrides = {{"width", "wide"}}});
  check_mistake(scene_of(""), "/width", "\"1,920\"", {.overrides = {{"width", "1,920"}}});
  CHECK(read({.overrides = {{"ambient", "[.5, 0, 2]"}}}, scene_of("")).scene.ambient ==
        Color(0.5F, 0, 2));
  check_mistake(scene_of(""), "/heigth", "\"height\"?", {.overrides = {{"heigth", "5"}}});
  check_mistake(scene_of(""), "/objects", "unknown key", {.overrides = {{"objects", "[]"}}});
  check_mistake(scene_of(""), "/cull", "found", {.overrides = {{"cull", "\xFF\"}"}}});
}

TEST_CASE("overrides and limits hold for the other formats too") {
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const Job job = read({.format = SceneFormat::obj, .overrides = {{"width", "8"}}}, triangle);
  CHECK(job.scene.width == 8);
  CHECK(job.scene.objects.size() == 1);
  const Request huge{.format = SceneFormat::obj,
                     .overrides = {{"width", "9000"}, {"height", "9000"}}};
  CHECK(error_of(triangle, huge).kind() == InputError::Kind::too_large);
  CHECK(scene_format_of_file("a.b/Part.STL") == SceneFormat::stl);
  CHECK(!scene_format_of_file("stl"));
}

TEST_CASE("the ray tracer warns of Gouraud shading") {
  const std::string text = scene_of(R"({"type": "sphere", "shading": "gouraud"})");
  CHECK(read(text).warnings.empty());
  const Job traced = read({.overrides = {{"renderer", "raytrace"}}}, text);
  REQUIRE(traced.warnings.size() == 1);
  CHECK(traced.warnings[0].contains("gouraud"));
}

std::string lit_by(const std::string& light) { return scene_with(R"("lights": [)" + light + ']'); }

TEST_CASE("an empty list of lights is not the default light") {
  CHECK(read(lit_by("")).scene.lights.has_value());
}

TEST_CASE("a light's colour is multiplied by its intensity, and a spot has a hard edge") {
  const Job job = read(lit_by(R"({"type": "spot", "position": [1, 2, 3], "direction": [0, 0, -2],
    "color": [1, 2, 0], "intensity": 3, "attenuation": [0, 0, 1], "outer_angle": 20})"));
  const Light light = job.scene.lights.value_or(std::vector<Light>{}).at(0);
  CHECK(light.type == LightType::spot);
  CHECK(light.color == Color(3, 6, 0));
  CHECK(light.position == Vec3(1, 2, 3));
  CHECK(light.direction == Vec3(0, 0, -2));
  CHECK(light.attenuation == Vec3(0, 0, 1));
  CHECK(light.inner_angle == 20);
}

TEST_CASE("a light that could not be computed is a mistake") {
  const std::string spot = R"({"type": "spot", "position": [0, 0, 0], "direction": [1, 0, 0], )";
  check_mistake(lit_by(R"({"type": "point"})"), "/lights/0/position", "required");
  check_mistake(lit_by(R"({"type": "directional", "direction": [0, 0, 0]})"), "/lights/0/direction",
                "no direction");
  check_mistake(lit_by(spot + R"("attenuation": [0, 0, 0]})"), "/lights/0/attenuation", "by 0");
  check_mistake(lit_by(spot + R"("inner_angle": 46})"), "/lights/0/inner_angle", "outer_angle");
  check_mistake(lit_by(spot + R"("color": 1e10, "intensity": 1e10})"), "/lights/0/intensity",
                "too bright");
}

}  // namespace
}  // namespace lambert::test
