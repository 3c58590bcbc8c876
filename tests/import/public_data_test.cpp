// Files that other people wrote, in the folder that LAMBERT_TEST_DATA names. Without that variable
// these tests are left out.

#include <cmath>
#include <cstdlib>

#include "api/import/convert/scene_writer.h"
#include "renderer/scene/tessellate.h"
#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const char* data_folder() noexcept {
  return std::getenv("LAMBERT_TEST_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
}

/// Catch2 runs a test whose tag starts with a dot only when it is asked for by name.
const char* data_tag() noexcept { return data_folder() != nullptr ? "[data]" : "[.][data]"; }

Job public_job(const std::string& name, const std::function<std::string(std::string)>& edit = {}) {
  REQUIRE(data_folder() != nullptr);
  const FolderFiles files(data_folder());
  std::string bytes(files.open(name).value_or(File()).bytes);
  if (edit) bytes = edit(bytes);
  return read_job({.bytes = bytes,
                   .format = scene_format_of_file(name).value_or(SceneFormat::json),
                   .name = name,
                   .files = &files},
                  Control());
}

Frame drawn_small(Scene scene, Renderer renderer) {
  scene.renderer = renderer;
  scene.width = scene.height = 200;
  return draw(scene);
}

/// From straight ahead, with every colour as the file gives it.
Frame drawn_flat(const std::string& name, Renderer renderer, double azimuth = 0) {
  Scene scene = public_job(name).scene;
  scene.cameras = {{.azimuth = azimuth, .elevation = 0, .projection = Projection::orthographic}};
  scene.ambient = Color(1);
  scene.lights.emplace();
  return drawn_small(scene, renderer);
}

/// The pixels of about one colour: how many, and their mean place.
struct Patch {
  int count = 0;
  Vec2 center{0};
};

Patch patch_of(const Frame& frame, const glm::ivec3& color, int tolerance = 2) {
  Patch patch;
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) {
      if (largest(glm::abs(pixel(frame, x, y) - color)) > tolerance) continue;
      ++patch.count;
      patch.center += Vec2(x, y);
    }
  }
  if (patch.count != 0) patch.center /= patch.count;
  return patch;
}

TEST_CASE("data: every file loads whole, and both renderers see the same depths", data_tag()) {
  // The counts of triangles, lines and points are from the files' own headers, or from Assimp.
  const auto [name, count] = GENERATE(table<std::string, std::size_t>({
      {"classic/spot_quadrangulated.obj", 5856},
      {"classic/stanford-bunny.obj", 69451},
      {"classic/teapot.obj", 6320},
      {"cornell/CornellBox-Original.obj", 36},
      {"gltf/Box.glb", 12},
      {"gltf/BoxInterleaved.glb", 12},
      {"gltf/BoxTextured.glb", 12},
      {"gltf/BoxVertexColors.glb", 12},
      {"gltf/CesiumMilkTruck.glb", 3624},
      {"gltf/MeshPrimitiveModes.gltf", 42},
      {"gltf/MetalRoughSpheresNoTextures.glb", 1040409},
      {"gltf/NegativeScaleTest.glb", 7724},
      {"gltf/OrientationTest.glb", 524},
      {"gltf/SimpleSparseAccessor.gltf", 12},
      {"gltf/TextureCoordinateTest.glb", 10},
      {"gltf/TextureSettingsTest.glb", 72},
      {"gltf/TriangleWithoutIndices.gltf", 1},
      {"gltf/UnlitTest.glb", 88},
      {"obj/dungeon.obj", 10133},
      {"obj/fuze.obj", 1000},
      {"ply/cube_blender_uv.ply", 12},
      {"ply/points_bin.ply", 5},
      {"ply/reference.ply", 1610},
      {"ply/suzanne.ply", 968},
      {"stl/Spider_ascii.stl", 1368},
      {"stl/Spider_binary.stl", 1368},
      {"stl/angle_block.STL", 704},
      {"stl/multibody.stl", 32},
      {"nff/balls.nff", 7382},
      {"nff/gears.nff", 9345},
      {"nff/mount.nff", 8196},
      {"nff/rings.nff", 8401},
      {"nff/teapot.nff", 9264},
      {"nff/tetra.nff", 4096},
      {"nff/tree.nff", 8191},
  }));
  CAPTURE(name);
  const Job job = public_job(name);
  CHECK(job.warnings.empty());
  std::size_t primitives = 0;
  for (const Object& object : job.scene.objects) {
    const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&object.shape);
    primitives += mesh != nullptr ? (*mesh)->face_count() : primitive_count(object, job.scene);
  }
  CHECK(primitives == count);

  const Frame raster = drawn_small(job.scene, Renderer::zbuffer);
  const Frame traced = drawn_small(job.scene, Renderer::raytrace);
  std::uint64_t unlike = 0;
  for (std::size_t i = 0; i < raster.depth.size(); ++i) {
    const float depth = raster.depth[i];
    const bool alike = depth == traced.depth[i] || std::abs(depth / traced.depth[i] - 1) < 1e-3;
    unlike += alike ? 0 : 1;
  }
  CHECK(raster.covered_pixels > std::min<std::size_t>(count, 400));
  CHECK_FALSE((raster.objects_are_black || traced.objects_are_black));
  CHECK(unlike <= raster.covered_pixels / 100);
}

TEST_CASE("data: Haines's ray counts", data_tag()) {
  const auto [name, hits, reflection, refraction, shadow] =
      GENERATE(table<std::string, double, double, double, double>({
          {"balls", 263169, 175095, 0, 954368},
          {"gears", 245086, 304643, 207564, 2246955},
          {"mount", 173125, 354769, 354769, 412922},
          {"rings", 263169, 315236, 0, 1085002},
          {"teapot", 161120, 225248, 0, 407656},
          {"tetra", 49788, 0, 0, 46112},
          {"tree", 169836, 0, 0, 1097419},
      }));
  CAPTURE(name);
  // He traces the corners of 512 by 512 pixels.
  Scene scene = public_job("nff/" + name + ".nff", [](const std::string& text) {
                  return replaced(text, "resolution 512 512", "resolution 513 513");
                }).scene;
  // By his rules glass sends a mirror ray even when it reflects nothing, as that of gears does. We
  // send none, so such glass is given something to reflect.
  for (Object& object : scene.objects) {
    Material material = *object.material;
    if (material.transparency == Color(0) || material.reflectivity != Color(0)) continue;
    material.reflectivity = Color(0.2F);
    object.material = std::make_shared<const Material>(material);
  }
  const RayCounts rays = draw(scene).rays;
  CHECK(rays.primary_hits == Approx(hits).epsilon(0.1));
  CHECK(rays.reflection == Approx(reflection).epsilon(0.1));
  CHECK(rays.refraction == Approx(refraction).epsilon(0.1));
  CHECK(rays.shadow == Approx(shadow).epsilon(0.1));
}

TEST_CASE("data: known colours, in their places", data_tag()) {
  const Renderer renderer = GENERATE(Renderer::zbuffer, Renderer::raytrace);
  // The linear 0.8 is 231 in sRGB, 0.2176 is 128, 0.16 is 111 and 0.08 is 80.
  CHECK(pixel(drawn_flat("gltf/Box.glb", renderer), 100, 100) == glm::ivec3(231, 0, 0));

  const Frame unlit = drawn_small(public_job("gltf/UnlitTest.glb").scene, renderer);
  CHECK(patch_of(unlit, {255, 128, 0}, 1).count + patch_of(unlit, {0, 128, 255}, 1).count ==
        static_cast<int>(unlit.covered_pixels));

  const Frame corners = drawn_flat("gltf/TextureCoordinateTest.glb", renderer);
  const auto quadrant = [&](const glm::ivec3& color) {
    const Patch patch = patch_of(corners, color);
    CHECK(patch.count > 1000);
    return glm::ivec2(patch.center / 100.0);
  };
  CHECK(quadrant({231, 231, 0}) == glm::ivec2(0, 0));
  CHECK(quadrant({231, 80, 0}) == glm::ivec2(1, 0));
  CHECK(quadrant({0, 111, 231}) == glm::ivec2(0, 1));
  CHECK(quadrant({0, 231, 0}) == glm::ivec2(1, 1));

  const Frame room = drawn_small(
      [] {
        Scene scene = public_job("cornell/CornellBox-Original.obj").scene;
        scene.cameras = {{.position = Vec3(0, 1, 3.4), .look_at = Vec3(0, 1, 0)}};
        scene.ambient = Color(1);
        scene.lights.emplace();
        return scene;
      }(),
      renderer);
  CHECK(pixel(room, 10, 100) == glm::ivec3(161, 17, 13));   // 0.63 0.065 0.05
  CHECK(pixel(room, 190, 100) == glm::ivec3(36, 115, 23));  // 0.14 0.45 0.091
  CHECK(patch_of(room, {255, 255, 255}).count > 100);       // The lamp.
}

TEST_CASE("data: the Khronos test charts show ticks, and no red crosses", data_tag()) {
  const Frame chart =
      drawn_flat(GENERATE("gltf/NegativeScaleTest.glb", "gltf/TextureSettingsTest.glb"),
                 GENERATE(Renderer::zbuffer, Renderer::raytrace));
  CHECK(patch_of(chart, {0, 200, 0}, 70).count > 100);
  CHECK(patch_of(chart, {220, 0, 0}, 70).count == 0);
}

TEST_CASE("data: one model in two encodings is one picture", data_tag()) {
  const auto [first, second] =
      GENERATE(table<std::string, std::string>({{"stl/Spider_ascii.stl", "stl/Spider_binary.stl"},
                                                {"gltf/Box.glb", "gltf/BoxInterleaved.glb"}}));
  CHECK(share_unlike(drawn_small(public_job(first).scene, Renderer::zbuffer),
                     drawn_small(public_job(second).scene, Renderer::zbuffer), 2) < 0.001);
}

TEST_CASE("data: converted to JSON, a file gives the same picture", data_tag()) {
  const std::string name = GENERATE(
      "nff/gears.nff", "nff/teapot.nff", "nff/tree.nff", "obj/fuze.obj", "gltf/OrientationTest.glb",
      "gltf/MeshPrimitiveModes.gltf", "cornell/CornellBox-Original.obj", "ply/reference.ply");
  CAPTURE(name);
  Job job = public_job(name);
  job.scene.width = job.scene.height = 200;
  const Frame again = draw(job_of("a.json", write_scene(job, Control(), job.warnings)).scene);
  CHECK(share_unlike(draw(job.scene), again, 2) < 0.001);
}

}  // namespace
}  // namespace lambert::test
