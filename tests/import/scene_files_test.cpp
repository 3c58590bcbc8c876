#include <cmath>

#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const std::string nff_view = "v from 0 0 1 at 0 0 0 up 0 1 0 angle 90 hither 0.1 resolution 5 5\n";
const std::string course_view = "size 5 5\ncamera 0 0 4 0 0 0 0 1 0 30\n";

const Mesh& mesh_in(const Scene& scene, std::size_t object) {
  return *std::get<std::shared_ptr<const Mesh>>(scene.objects.at(object).shape);
}

TEST_CASE("NFF: the angle runs between the centres of the outer rows") {
  // At 90° the five rows' centres are at y = 1, 0.5, 0, −0.5 and −1, one unit away.
  const Frame frame = draw(job_of("a.nff", nff_view + "s 0 1 0 0.01 s 0.5 -1 0 0.01").scene);
  CHECK(frame.covered_pixels == 2);
  CHECK(frame.object_id[2] == 1);
  CHECK(frame.object_id[23] == 2);
}

TEST_CASE("NFF: words count, not lines") {
  const std::string text = nff_view + "b 0 0 1 l 1 1 1 l 2 2 2 1 0 0 l 3 3 3 l 4 4 4 " +
                           "f 1 0.5 0 0.75 0.25 10 0.5 1.25 c 0 0 0 0 0 1 0 -2 " +
                           "p 3 0 0 0 1 0 0 0 1 0 p 4 0 0 1 1 0 1 1 1 1 0 1 1 " +
                           "pp 3 0 0 0 0 0 2 1 0 0 0 0 2 0 1 0 0 0 2";
  const Scene scene = job_of("a.nff", replaced(text, " ", GENERATE(" ", "\r\n", " # a\n"))).scene;
  CHECK(scene.renderer == Renderer::raytrace);
  CHECK(scene.max_bounces == 4);
  CHECK(scene.background == Color(0, 0, 1));
  CHECK(scene.ambient == Color(0.25F));
  const std::vector<Light> lights = scene.lights.value_or(std::vector<Light>());
  CHECK(lights.at(0).color == Color(0.25F));
  CHECK(lights.at(1).color == Color(1, 0, 0));

  REQUIRE(scene.objects.size() == 3);
  const Material& material = *scene.objects[0].material;
  CHECK(material.diffuse == Color(0.75F));
  CHECK(material.reflectivity == Color(0.25F));
  CHECK(material.transparency == Color(0.5F));
  CHECK(material.ior == 1.25F);
  const auto& cone = std::get<Cylinder>(scene.objects[0].shape);
  CHECK((cone.base == Vec3(0, 1, 0) && cone.radius == 2 && cone.top_radius == 0 && !cone.caps));
  CHECK(mesh_in(scene, 1).face_ends == Indices{3, 7});
  CHECK(mesh_in(scene, 2).normals.values.size() == 3);
}

TEST_CASE("NFF: errors") {
  const auto error = [](const std::string& text) { return error_of("a.nff", nff_view + text); };
  check_has(error("s 0 0 0 1\nq"), "a.nff, line 3: expected one of");
  check_has(error("p 3\n0 0 0\n1 0"), "line 4: expected a number, found the end of the file");
  check_has(error("p 2 0 0 0 1 1 1"), "a whole number from 3");
  check_has(error("f 255 0 0 1 0 0 0 0"), "not to 255");
  check_has(error(""), "holds no objects");
  check_has(error_of("a.nff", replaced(nff_view, "up 0 1 0", "up 0 0 1")), "along the view");
  check_has(error_of("a.nff", replaced(nff_view, "5 5", "9000 9000")), "too large");
  check_has(error_of("a.nff", "l 0 0 0 l 0 0 0", {.lights = 1}), "too large");
  check_has(job_of("a.nff", "s 0 0 0 0 s 0 0 0 1").warnings.at(0), "no size");
}

TEST_CASE(".test: a pixel has the course's formula") {
  // The light is 60° from the normal and the view, so N·L = cos 60° and N·H = cos 30°.
  const Frame frame = draw(job_of("a.test", course_view + R"(
      attenuation 0 .5 0
      point 0 3.4641016 +2 1 1 1  # Four away, so at half strength.
      emission 0 0 .5
      diffuse 1 0 0
      specular 0 .5 0
      shininess 2
      vertex -9 -9 0
      vertex 9 -9 0
      vertex 0 9 0
      tri 0 1 2)")
                               .scene);
  CHECK(pixel(frame, 2, 2) ==
        glm::ivec3(255 * (0.2 + 0.5 * 0.5), 255 * (0.2 + 0.5 * 0.5 * 0.75), 255 * (0.2 + 0.5)));
}

TEST_CASE(".test: transforms multiply on the right, and only they are pushed") {
  const Job job = job_of("a.test", course_view + R"(
      translate 1 0 0
      pushTransform
        rotate 0 0 5 90
        scale 2 2 2
        diffuse 1 1 0
        sphere 0 0 0 1
        directional 1 0 0 1 1 1
      popTransform
      popTransform
      sphere 0 0 0 1
      pushTransform)");
  const Scene& scene = job.scene;
  CHECK(transform_point(scene.objects[0].transform, {1, 0, 0}) == Vec3(1, 2, 0));
  CHECK(scene.objects[1].transform == translation({1, 0, 0}));
  CHECK(scene.objects[1].material->diffuse == Color(1, 1, 0));
  CHECK(scene.lights.value_or(std::vector<Light>()).at(0).direction == Vec3(0, -2, 0));
  check_has(job.warnings.at(0), "line 12");
}

TEST_CASE(".test: the two lists of vertices are separate, and triangles are faceted") {
  const Scene scene = job_of("a.test", R"(maxverts 1
      vertex 1 1 1
      vertexnormal 2 2 2 0 0 1
      tri 0 0 0
      tri 0 0 0
      trinormal 0 0 0
      maxdepth 2
      output my picture.png)")
                          .scene;
  CHECK(mesh_in(scene, 0).vertices == Points(6, Vec3(1)));
  CHECK(mesh_in(scene, 1).vertices == Points(3, Vec3(2)));
  CHECK(scene.max_bounces == 2);
  CHECK(scene.lights.has_value());
}

TEST_CASE(".test: errors") {
  const auto error = [](const std::string& text) { return error_of("a.test", course_view + text); };
  check_has(error("sphear 0 0 0 1"), "a.test, line 3: \"sphear\" is not a command");
  check_has(error("sphere 0 0 0\nsphere 0 0 0 1"), "line 3: expected a number");
  check_has(error("sphere 0 0 0 1 1"), "expected the end of the line");
  check_has(error("vertex 0 0 0\ntri 0 0 1"), "line 4: expected a whole number from 0 to 0");
  check_has(error("vertex 0 0 0\ntrinormal 0 0 0"), "no \"vertexnormal\"");
  check_has(error("rotate 0 0 0 10"), "axis");
  check_has(error("attenuation 0 0 0"), "all zero");
  check_has(error("directional 0 0 0 1 1 1"), "no direction");
}

}  // namespace
}  // namespace lambert::test
