#include "api/import/base/data_uri.h"
#include "api/import/convert/scene_writer.h"
#include "api/import/convert/triangulate_scene.h"
#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

Job seed_job(const std::string& name) {
  const File file = FolderFiles(LAMBERT_SOURCE_DIR "/tests/fuzz/seeds").open(name).value_or(File());
  return job_of(name, file.bytes);
}

/// Written as JSON and read again.
Job converted(Job job, bool triangulate) {
  std::vector<std::string> warnings;
  if (triangulate) job.scene = triangulate_scene(job.scene, Control(), warnings);
  return job_of("a.json", write_scene(job, Control(), warnings));
}

void check_is_triangles(const Scene& scene) {
  for (const Object& object : scene.objects) {
    CHECK(object.transform == Mat4(1));
    if (std::holds_alternative<std::shared_ptr<const Strokes>>(object.shape)) continue;
    const Mesh& mesh = *std::get<std::shared_ptr<const Mesh>>(object.shape);
    CHECK(mesh.face_ends.empty());
    CHECK(mesh.normals.values.size() == mesh.vertices.size());
  }
}

/// Every kind of object, light and texture. Round shapes are tessellated already.
std::string mixed_scene(const std::string& settings) {
  const std::string picture = png_of(2, 1, {255, 0, 0, 255, 0, 255, 0, 0});
  const std::string model = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nf 1 2 3 4\nf 1 5 2\n";
  return R"({"width": 96, "height": 64, "outputs": ["depth.png"], "depth_scale": 10, )" + settings +
         R"(,
    "lights": [{"type": "spot", "position": [0, 6, 2], "direction": [0, -1, -0.3], "inner_angle": 9},
               {"type": "directional", "direction": [-1, -1, -2], "intensity": 0.5}],
    "objects": [
      {"type": "plane", "point": [0, -1, 0], "normal": [0, 1, 0.1], "id": 9,
       "material": {"texture": {"checker": [1, "#804020"], "scale": 0.01}}},
      {"type": "group", "transform": {"scale": [-1, 1, 1.5], "rotate": [10, 20, 0]}, "objects": [
        {"type": "sphere", "segments": 8, "material": {"specular": 0.5, "reflectivity": 0.3}},
        {"type": "model", "transform": {"translate": [1, 1, 0]}, "asset": ")" +
         importer::encode_data_uri("", model) + R"("}]},
      {"type": "box", "min": [1, -1, 0], "max": [2, 0, 1], "cast_shadows": false,
       "material": {"texture": {"filter": "nearest", "asset": ")" +
         importer::encode_data_uri("", picture) + R"("}}},
      {"type": "cylinder", "base": [-2, -1, 0], "top": [-2, 1, 0], "radius": 0.5, "top_radius": 0,
       "segments": 6, "shading": "phong"},
      {"type": "mesh", "vertices": [[0, 1, 1], [2, 1, 1], [1, 2, 1]], "faces": [[0, 1, 2]],
       "colors": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]},
      {"type": "lines", "vertices": [[-2, 2, 0], [2, 2, 0]], "segments": [[0, 1]], "size": 2,
       "transform": {"translate": [0, 0, 1]}}]})";
}

TEST_CASE("convert: NFF and .test scenes give exactly the same picture as JSON") {
  const Job job = seed_job(GENERATE("nff/all.nff", "course_scene/all.test"));
  const Frame original = draw(job.scene);
  const Frame again = draw(converted(job, false).scene);
  CHECK(original.covered_pixels > 500);
  CHECK((original.color == again.color && original.depth == again.depth &&
         original.object_id == again.object_id && original.face_id == again.face_id));

  // Spheres and cones lose a little to their facets.
  const Scene triangles = converted(job, true).scene;
  check_is_triangles(triangles);
  CHECK(share_unlike(original, draw(triangles), 16) < 0.02);
}

TEST_CASE("convert: any JSON scene keeps its picture, under every convention") {
  const std::string settings =
      GENERATE(R"("renderer": "raytrace", "background": "transparent")",
               R"("cull": "back", "camera": {"projection": "orthographic", "azimuth": -20})",
               R"("cull": "back", "conventions": {"front_face": "cw", "gamma": "srgb"})",
               R"("cull": "front", "conventions": {"handedness": "left", "pixel_center": 0})",
               R"("cull": "back", "conventions": {"handedness": "left", "front_face": "cw"})",
               R"("cameras": [{"intrinsics": {"fx": 70, "fy": 60, "cx": 40.3, "cy": 30.3}, "far": 9,
          "pose": {"maps": "camera_to_world", "axes": "opengl",
                   "matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 6]]}}])");
  const bool triangulate = GENERATE(false, true);
  CAPTURE(settings, triangulate);
  const Job job = job_of("a.json", mixed_scene(settings));
  const Job again = converted(job, triangulate);
  CHECK(share_unlike(draw(job.scene), draw(again.scene), 2) < 0.002);
  CHECK((again.outputs == job.outputs && again.depth_scale == job.depth_scale &&
         again.numbered_views == job.numbered_views));
  CHECK(again.scene.objects.front().id == 9);
  if (triangulate) check_is_triangles(again.scene);
}

TEST_CASE("convert: radiosity keeps its settings") {
  const Scene scene = converted(job_of("a.json", R"({"renderer": "radiosity",
      "radiosity": {"patches": 77, "tolerance": 0.5, "max_passes": 3},
      "objects": [{"type": "sphere"}]})"),
                                true)
                          .scene;
  CHECK(scene.renderer == Renderer::radiosity);
  CHECK((scene.radiosity.patches == 77 && scene.radiosity.tolerance == 0.5 &&
         scene.radiosity.max_passes == 3));
}

TEST_CASE("convert: triangles far from the origin keep their precision") {
  const Job job = job_of("a.json", R"({"objects": [{"type": "polygon",
      "vertices": [[0.001, 0, 0], [1, 0, 0], [0, 1, 0]], "transform": {"translate": [4e6, 0, 0]}}]})");
  const Scene scene = converted(job, true).scene;
  const Mesh& mesh = *std::get<std::shared_ptr<const Mesh>>(scene.objects[0].shape);
  CHECK(mesh.vertices[0].x == 4e6 + 0.001);
  CHECK(mesh.normals.values[0] == glm::vec3(0, 0, 1));
}

TEST_CASE("convert: a model alone becomes a scene that names it, or its triangles") {
  const std::string name = R"(a "b".stl)";
  const File stl = File::owning(name, binary_stl({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
  const Job job = job_of(name, stl.bytes);
  CHECK(share_unlike(draw(job.scene), draw(job_of("", write_model_scene(name), {stl}).scene), 0) ==
        0);
  CHECK(share_unlike(draw(job.scene), draw(converted(job, true).scene), 1) < 0.0001);
  CHECK(converted(seed_job("gltf/all.glb"), true).warnings.empty());
}

}  // namespace
}  // namespace lambert::test
