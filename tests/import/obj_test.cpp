#include <rapidcheck.h>

#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const std::string obj_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

Parsed with_mtl(const std::string& statements, std::vector<File> others = {}) {
  others.push_back(File::owning("a.mtl", "newmtl m\n" + statements));
  return parse("a.obj", "mtllib a.mtl\nusemtl m\n" + obj_triangle, std::move(others));
}

File red_picture(std::string name) {
  return File::owning(std::move(name), png_of(1, 1, {255, 0, 0, 255}));
}

TEST_CASE("OBJ: negative indices count back from the vertices so far") {
  const Parsed obj = parse("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\nv 5 5 5\nf -1 -3 -2\n");
  CHECK(obj.mesh().corners == Indices{0, 1, 2, 3, 1, 2});
}

TEST_CASE("OBJ: the ways of saving and typing a file give the same mesh") {
  const std::string text = GENERATE(
      "\xEF\xBB\xBF" + obj_triangle, replaced(obj_triangle, "\n", "\r\n"),
      replaced(obj_triangle, "\n", "\r"), replaced(obj_triangle, " ", " \\\n"),
      replaced(obj_triangle, " ", "\\ \r\n\t"), replaced(obj_triangle, "\n", " # note\n\n  "),
      "# from C:\\models\\\n" + obj_triangle, "usemtl\n" + obj_triangle,
      obj_triangle + std::string(3, '\0'),
      std::string("g a b\ns off\nv +0 -0 0. 1\nv 1e0 .0 0\nv 0 0.1E+1 0\nf 1// 2/7/9 +3"));
  const Parsed obj = parse("a.obj", text);
  CHECK(corner_positions(obj.mesh()) == Points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
  CHECK(obj.material().color == Color(0.8F));
  CHECK(obj.warnings.empty());
}

TEST_CASE("OBJ: positions keep double precision") {
  const Parsed obj = parse("a.obj", replaced(obj_triangle, "v 1 0", "v 4000000.001 0"));
  CHECK(obj.mesh().vertices[1].x == 4000000.001);
}

TEST_CASE("OBJ: six numbers are a position and a colour") {
  const std::string text = GENERATE("v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0 0 0 1\nf 1 2 3",
                                    "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0 0 0 255 255\nf 1 2 3");
  const Parsed obj = parse("a.obj", text);
  CHECK(obj.mesh().colors.values == std::vector<Color>{{1, 1, 1}, {1, 0.2F, 0}, {0, 0, 1}});
  CHECK(obj.material().color == Color(1));
  const Parsed linear = parse("a.obj", text, {}, {.gamma = Gamma::srgb});
  CHECK(linear.mesh().colors.values[1].g == Approx(0.0331048));
}

TEST_CASE("OBJ: corners have their own normals and texture coordinates, or none") {
  const Parsed obj = parse("a.obj", obj_triangle + "vt 0.25 0.5\nvt 0.75\nvn 0 0 10\n" +
                                        "vn nan -1.#IND00 nan\nf 1/2/1 2/1/2 3//-2 1/1\n");
  const Mesh& mesh = obj.mesh();
  CHECK(mesh.face_ends == Indices{3, 7});
  const auto uv = [&](int corner) { return mesh.uvs.values.at(mesh.uvs.indices.at(corner)); };
  const auto normal = [&](int c) { return mesh.normals.values.at(mesh.normals.indices.at(c)); };
  CHECK(uv(3) == glm::vec2(0.75, 0));
  CHECK(uv(4) == glm::vec2(0.25, 0.5));
  CHECK(normal(5) == glm::vec3(0, 0, 10));
  for (const int corner : {0, 4, 6}) CHECK(normal(corner) == glm::vec3(0));
}

TEST_CASE("OBJ: lines, points, and vertices alone") {
  const Parsed obj = parse("a.obj", obj_triangle + "l 1 2 3\np 2\n");
  CHECK(obj.strokes(0).count() == 2);
  CHECK(obj.strokes(0).vertices.at(obj.strokes(0).segments[1].y) == Vec3(0, 1, 0));
  CHECK(obj.strokes(1).vertices == Points{{1, 0, 0}});
  CHECK(parse("a.obj", "v 1 2 3\nv 4 5 6").strokes().count() == 2);
}

TEST_CASE("OBJ: errors name the file, the line and the cause") {
  const auto error = [](const std::string& line) { return error_of("a.obj", obj_triangle + line); };
  check_has(error("f 1 2 4"), "a.obj, line 5: index 4 is out of range: there are 3 vertices");
  check_has(error("f 0 1 2"), "counted from 1");
  check_has(error("f -4 1 2\nv 0 0 0"), "index -4 is out of range: there are 3 vertices so far");
  check_has(error("vt 0 0\nf 1/2 2/1 3/1"), "line 6: index 2 is out of range");
  check_has(error("f 1 2"), "line 5: too few vertices");
  check_has(error("f 1 2 99999999999999999999"), "expected whole numbers");
  check_has(error("v 1 2"), "line 5: expected a number, found the end of the file");
  check_has(error("v 1,5 2 3"), "write decimals with a point");
  check_has(error("v1 2 3"), "line 5: expected a keyword");
  check_has(error("v\u00A01 2 3"), "non-breaking space");
  check_has(error("v 1 2 nan"), "expected a finite number");
  check_has(error("v 1 2 1.#INF"), "found \"1.#INF\"");
  check_has(error_of("a.obj", "<html>Not found</html>"), "holds no faces");
  check_has(error_of("a.obj", "\xFF\xFEv"), "UTF-16");
  check_has(error_of("a.obj", obj_triangle + "f 1 2 3 1", {.triangles = 2}), "too large: a.obj: 3");
  check_has(parse("a.obj", obj_triangle + "curv 0 1").warnings.at(0), "line 5: \"curv 0 1\"");
}

TEST_CASE("OBJ: a file of many pieces reads as one, and reports its first error") {
  std::string text;
  Points expected;
  for (int i = 0; i < 9000; ++i) {
    const std::string x = std::to_string(i);
    text.append("v ").append(x).append(" \\\r\n0 0\r\nv 0 ").append(x);
    text.append(" 1\nv 0 0 2\nf -3 \\\n -2 \\\n -1\n");
    expected.insert(expected.end(), {Vec3(i, 0, 0), Vec3(0, i, 1), Vec3(0, 0, 2)});
  }
  CHECK(corner_positions(parse("a.obj", text).mesh()) == expected);
  check_has(error_of("a.obj", text + "v x\n" + text + "v y\n"), "line 63001: expected a number");
}

TEST_CASE("OBJ: any polygons come back as they were written") {
  const bool holds = rc::check([] {
    std::string text;
    Points corners;
    for (const int size :
         *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(3, 7)))) {
      std::string face = "f";
      for (int k = 0; k < size; ++k) {
        const double x = *rc::gen::inRange(-99999, 99999) / 64.0;
        corners.emplace_back(x, k, size);
        text +=
            "v " + std::to_string(x) + " " + std::to_string(k) + " " + std::to_string(size) + "\n";
        const int absolute = static_cast<int>(corners.size());
        face += " " + std::to_string(*rc::gen::element(absolute, k - size));
      }
      text += face + *rc::gen::element<std::string>("\n", "\r\n", " \n\n");
    }
    RC_ASSERT(corner_positions(parse("a.obj", text).mesh()) == corners);
  });
  CHECK(holds);
}

TEST_CASE("MTL: a missing library or material is a warning, and the faces are grey") {
  const Parsed obj = parse("a.obj", "mtllib gone.mtl\nusemtl m\n" + obj_triangle);
  REQUIRE(obj.warnings.size() == 1);
  check_has(obj.warnings[0], "\"gone.mtl\" was not found");
  CHECK(obj.material().color == Color(0.8F));
  check_has(parse("a.obj", "usemtl m\n" + obj_triangle).warnings.at(0), "defines \"m\"");
  CHECK(parse("a.obj", "usemtl m\n" + obj_triangle, {}, {.own_materials = false}).warnings.empty());
}

TEST_CASE("MTL: each face has the material in force, from any of the libraries") {
  const Parsed obj =
      parse("a.obj",
            "mtllib a.mtl b.mtl\n" + obj_triangle +
                "usemtl Material #2\nf 1 2 3\nusemtl blue # sky\nf 1 2 3\nusemtl\nf 1 2 3\n",
            {File::owning("a.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0"),
             File::owning("b.mtl", "newmtl blue\r\nkd 0 0 1\r\n")});
  std::vector<Color> colors;
  for (const auto index : obj.mesh().face_materials) {
    colors.push_back(obj.model.materials.at(index).color);
  }
  CHECK(colors == std::vector<Color>{Color(0.8F), {0, 1, 0}, {0, 0, 1}, Color(0.8F)});
  CHECK(obj.warnings.empty());
}

TEST_CASE("MTL: a texture is found under an untidy name, and shows at full strength") {
  const std::string name = GENERATE("old wood.png", "maps\\old wood.png", "C:\\art\\OLD WOOD.PNG",
                                    "-bm 1 -clamp off ./old wood.png", "\"old wood.png\"");
  const Parsed obj = with_mtl("Tr 1\nmap_Kd " + name + " \r\n", {red_picture("old wood.png")});
  CHECK(obj.warnings.empty());
  CHECK(std::get<ImageTexture>(obj.material().texture).image->rgba[0] == 255);
  CHECK(obj.material().color == Color(1));
  CHECK(obj.material().diffuse == Color(1));
  CHECK(obj.material().transparency == Color(0));
}

TEST_CASE("MTL: a texture's scale and offset move the coordinates") {
  const Parsed obj = parse(
      "a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nvt 1 2\nf 1/1 1/1 1/1",
      {File::owning("a.mtl", "newmtl m\nmap_Kd -s 2 3 1 -o 0.5 1.png"), red_picture("1.png")});
  CHECK(obj.mesh().uvs.values.at(obj.mesh().uvs.indices.at(2)) == glm::vec2(2.5, 6));
}

TEST_CASE("MTL: the table of materials") {
  const Material shiny = with_mtl("Kd 0.5\nKs 0.25 0.25 0.25\nNs 50\nKe 17 12 4").material();
  CHECK(shiny.color == Color(0.5F));
  CHECK(shiny.specular == Color(0.25F));
  CHECK(shiny.shininess == 50);
  CHECK(shiny.emission == Color(17, 12, 4));
  CHECK(shiny.reflectivity == Color(0));
  CHECK(with_mtl("Ks 1 1 1\nNs 0").material().specular == Color(0));
  CHECK(with_mtl("Ks 1 1 1\nillum 1").material().specular == Color(0));
  CHECK(with_mtl("Ks 1 1 1\nillum 3").material().reflectivity == Color(1));
  CHECK(with_mtl("Ke 1 1 1\nmap_Ke glow.png").material().emission == Color(0));
  CHECK(with_mtl("d 0.25\nTr 0.25\nNi 1.5").material().transparency == Color(0.75F));
  CHECK(with_mtl("Tr 0.25\nNi 1.5").material().ior == 1);
  CHECK(with_mtl("Tr 0.25\nNi 1.25\nillum 7").material().ior == 1.25F);
}

TEST_CASE("MTL: what is wrong with a library or a texture is named") {
  check_has(error_of([] { with_mtl("\nKd 1 x 1"); }), "a.mtl, line 3: expected a number");
  check_has(with_mtl("map_Kd /etc/hostname").warnings.at(0), "was not found");
  check_has(with_mtl("map_Kd a.tga", {File::owning("a.tga", "x")}).warnings.at(0), "not a PNG");
  const File cut = File::owning("a.png", png_of(1, 1, {1, 2, 3, 4}).substr(0, 45));
  check_has(error_of([&] { with_mtl("map_Kd a.png", {cut}); }), "a.png, offset");
}

}  // namespace
}  // namespace lambert::test
