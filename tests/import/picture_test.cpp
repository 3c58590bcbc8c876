// What models look like, where reading and drawing meet.

#include <cmath>

#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

/// 20 by 20 pixels over the square from (0, 0) to (2, 2), under a light from the front.
Frame seen_from_front(const std::vector<File>& files, const std::string& more = {}) {
  const std::string renderer = GENERATE("zbuffer", "raytrace");
  return draw(job_of("a.json",
                     R"({"width": 20, "height": 20, "ambient": 0, "renderer": ")" + renderer +
                         R"(", )" + more + R"(
      "camera": {"projection": "orthographic", "position": [1, 1, 5], "look_at": [1, 1, 0],
                 "view_height": 2},
      "lights": [{"type": "directional", "direction": [0, 0, -1]}],
      "objects": [{"type": "model", "asset": ")" +
                         files[0].name + R"("}]})",
                     files)
                  .scene);
}

TEST_CASE("pictures: a concave face keeps its notch") {
  const Frame frame = seen_from_front({File::owning(
      "a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6")});
  CHECK(frame.covered_pixels == 300);
  CHECK(std::isinf(frame.depth[7 * 20 + 12]));  // (1.25, 1.25)
}

TEST_CASE("pictures: normals ten long, and STL's zero normals, light like unit ones") {
  const File model =
      GENERATE(File::owning("a.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nvn 0 0 10\nf 1//1 2//1 3//1"),
               File::owning("a.stl", binary_stl({{0, 0, 0}, {4, 0, 0}, {0, 4, 0}})));
  CHECK(pixel(seen_from_front({model}), 10, 10) == glm::ivec3(204));
}

TEST_CASE("pictures: an MTL texture is upright and at full strength, with its holes") {
  const Frame frame =
      seen_from_front({File::owning("a.obj",
                                    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
                                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4"),
                       File::owning("a.mtl", "newmtl m\nTr 1\nmap_Kd -clamp on maps\\a b.png"),
                       File::owning("a b.png", png_of(2, 2,
                                                      {200, 0, 0, 255, 0, 90, 0, 255,  //
                                                       0, 0, 30, 255, 9, 9, 9, 0}))},
                      GENERATE("", R"("conventions": {"gamma": "srgb"},)"));
  CHECK(pixel(frame, 1, 1) == glm::ivec3(200, 0, 0));
  CHECK(pixel(frame, 18, 1) == glm::ivec3(0, 90, 0));
  CHECK(pixel(frame, 1, 18) == glm::ivec3(0, 0, 30));
  CHECK(frame.object_id[18 * 20 + 18] == 0);
}

TEST_CASE("pictures: faces are numbered as in the file, across materials") {
  const Frame frame =
      seen_from_front({File::owning("a.obj",
                                    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nv 2 0 0\n"
                                    "usemtl b\nf 1 2 3 4\nusemtl a\nf 2 5 3"),
                       File::owning("a.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0")});
  CHECK((frame.face_id[385] == 0 && pixel(frame, 5, 19) == glm::ivec3(0, 255, 0)));
  CHECK((frame.face_id[392] == 1 && pixel(frame, 12, 19) == glm::ivec3(255, 0, 0)));
}

TEST_CASE("pictures: a model alone is framed and lit at any size") {
  const double size = GENERATE(0.001, 2000.0);
  const Frame frame =
      draw(job_of("a.stl", binary_stl({{0, 0, 0}, {size, 0, 0}, {0, size, 0}})).scene);
  CHECK(frame.covered_pixels > 20000);
  CHECK(pixel(frame, 300, 260).r > 100);
}

}  // namespace
}  // namespace lambert::test
