#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include <algorithm>

#include "api/import/files.h"
#include "api/output/png.h"
#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

Object only_object(const std::string& object) { return read(scene_of(object)).scene.objects.at(0); }

template <class T>
std::shared_ptr<const T> shared_shape(const Object& object) {
  return std::get<std::shared_ptr<const T>>(object.shape);
}

std::string three_vertices(const std::string& type, const std::string& more) {
  return R"({"type": ")" + type + R"(", "vertices": [[0,0,0], [1,0,0], [0,1,0]], )" + more + '}';
}

Vec3 moved_by(const std::string& transform, const Vec3& point) {
  return transform_point(
      only_object(R"({"type": "sphere", "transform": )" + transform + '}').transform, point);
}

TEST_CASE("a transform scales, then rotates about x, y and z, then translates") {
  CHECK(moved_by(R"({"translate": [10, 0, 0], "rotate": [90, 90, 0], "scale": 2})", {0, 1, 0}) ==
        Vec3(12, 0, 0));
  CHECK(moved_by(R"({"rotate": {"axis": [0, 0, 7], "degrees": 90}, "scale": [3, 1, 1]})",
                 {1, 0, 0}) == Vec3(0, 3, 0));
  CHECK(moved_by(R"({"matrix": [[1,2,0,5], [0,1,0,6], [0,0,1,7], [0,0,0,1]]})", {0, 1, 0}) ==
        Vec3(7, 7, 7));
}

TEST_CASE("a group passes down what its members do not set") {
  const Job job = read(R"({"materials": {"red": {"color": [1, 0, 0]}}, "objects": [
    {"type": "sphere"},
    {"type": "group", "material": "red", "shading": "flat", "cast_shadows": false,
     "transform": {"scale": 2}, "objects": [
       {"type": "sphere", "transform": {"translate": [1, 0, 0]}},
       {"type": "group", "id": 9, "objects": [{"type": "sphere", "material": {"color": 0}}]}]}]})");
  const std::vector<Object>& objects = job.scene.objects;
  REQUIRE(objects.size() == 3);
  CHECK(std::tuple(objects[0].id, objects[1].id, objects[2].id) == std::tuple(1, 2, 9));
  CHECK(objects[0].material == nullptr);
  CHECK(objects[1].material->color == Color(1, 0, 0));
  CHECK(objects[2].material->color == Color(0));
  CHECK(transform_point(objects[1].transform, Vec3(0)) == Vec3(2, 0, 0));
  CHECK(objects[2].shading == Shading::flat);
  CHECK(!objects[2].cast_shadows);
  CHECK(job.warnings.empty());
}

TEST_CASE("an id that is another object's place is a warning") {
  const Job job = read(scene_of(R"({"type": "sphere", "id": 2}, {"type": "sphere"})"));
  REQUIRE(job.warnings.size() == 1);
  CHECK(job.warnings[0].contains("/objects/1"));
  CHECK(read(scene_of(R"({"type": "sphere", "id": 2}, {"type": "sphere", "id": 2})"))
            .warnings.empty());
}

TEST_CASE("a material's keys reach it, and its ambient follows its diffuse") {
  const auto material = only_object(R"({"type": "sphere", "material": {"diffuse": 0.5,
    "specular": 0.25, "shininess": 8, "emission": 4, "reflectivity": [0, 1, 0], "ior": 2,
    "transparency": 0.75, "unlit": true, "texture": {"checker": [0, "#ff0000"], "scale": 3}}})")
                            .material;
  CHECK(material->ambient == Color(0.5F));
  CHECK(material->specular == Color(0.25F));
  CHECK(material->emission == Color(4));
  CHECK(material->reflectivity == Color(0, 1, 0));
  CHECK(material->transparency == Color(0.75F));
  CHECK(std::tuple(material->shininess, material->ior, material->unlit) == std::tuple(8, 2, true));
  const auto checker = std::get<Checker>(material->texture);
  CHECK((checker.even == Color(0) && checker.odd == Color(1, 0, 0) && checker.scale == 3));
}

TEST_CASE("any mesh is read back exactly") {
  REQUIRE(rc::check([] {
    const auto coordinate = rc::gen::map(rc::gen::arbitrary<int>(), [](int n) { return n / 7.0; });
    const auto vertices = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::array<double, 3>>>(
        rc::gen::container<std::array<double, 3>>(coordinate)));
    std::vector<std::vector<std::uint32_t>> faces(*rc::gen::inRange(1, 12));
    for (auto& face : faces) {
      face = *rc::gen::container<std::vector<std::uint32_t>>(
          *rc::gen::element(3, 3, 3, 4, 7), rc::gen::inRange<std::uint32_t>(0, vertices.size()));
    }
    const nlohmann::json object{{"type", "mesh"}, {"vertices", vertices}, {"faces", faces}};
    const auto mesh = shared_shape<Mesh>(only_object(object.dump()));
    RC_ASSERT(std::ranges::equal(mesh->vertices, vertices, [](const Vec3& a, const auto& b) {
      return a == Vec3(b[0], b[1], b[2]);
    }));
    RC_ASSERT(mesh->face_count() == faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
      RC_ASSERT(std::ranges::equal(mesh->face(i), faces[i]));
    }
  }));
}

TEST_CASE("indices may be written 1.0, and vertex colours in every form") {
  const auto mesh = shared_shape<Mesh>(only_object(
      three_vertices("mesh", R"("faces": [[0, 1.0, 2]], "colors": [[0, 0, 1], 0.5, "#ff0000"],
                 "uvs": [[0, 0], [1, 0], [0, 2]], "normals": [[0,0,1], [0,0,1], [0,0,9]])")));
  CHECK(mesh->corners == std::vector<std::uint32_t>{0, 1, 2});
  CHECK(mesh->colors.values == std::vector<Color>{{0, 0, 1}, Color(0.5F), {1, 0, 0}});
  CHECK(mesh->uvs.values[2] == glm::vec2(0, 2));
  CHECK(mesh->normals.values[2] == glm::vec3(0, 0, 9));
}

TEST_CASE("lines have segments, and a shape with nothing to draw is left out") {
  const auto lines = shared_shape<Strokes>(
      only_object(three_vertices("lines", R"("segments": [[0, 1], [2, 1]], "size": 3)")));
  CHECK(lines->segments == std::vector<glm::uvec2>{{0, 1}, {2, 1}});
  CHECK(lines->size == 3);
  CHECK(read(scene_of(three_vertices("lines", R"("segments": [])"))).scene.objects.empty());
  CHECK(read(scene_of(three_vertices("mesh", R"("faces": [])"))).scene.objects.empty());
}

TEST_CASE("a wrong object is a mistake at its place") {
  const std::string sphere = R"({"type": "sphere", )";
  const auto [object, key, words] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {sphere + R"("radius": 0})", "radius", "above 0"},
      {sphere + R"("center": [0, 0]})", "center", "3 numbers, found a list of 2"},
      {sphere + R"("center": [0, 1e39, 0]})", "center/1", "at most"},
      {sphere + R"("center": [0, null, 0]})", "center/1", "found null"},
      {sphere + R"("id": 0})", "id", "from 1"},
      {sphere + R"("transform": {"scale": [1, 0, 1]}})", "transform", "flattens"},
      {sphere + R"("transform": {"matrix": [[1,0,0,0],[0,1,0,0],[0,0,1,0]], "scale": 1}})",
       "transform/scale", "not both"},
      {sphere + R"("material": {"color": [255, 0, 0]}})", "material/color", "255"},
      {sphere + R"("material": {"texture": {}}})", "material/texture", "checker"},
      {sphere + R"("material": "#ff0000"})", "material", R"({"color": "#ff0000"})"},
      {R"({"type": "plane", "point": [0,0,0], "normal": [0,0,0]})", "normal", "no direction"},
      {R"({"type": "box", "min": [0,0,0], "max": [1,-1,1]})", "max", "less than"},
      {R"({"type": "cylinder", "base": [0,0,0], "top": [0,0,0], "radius": 1})", "top", "same"},
      {R"({"type": "cylinder", "base": [0,0,0], "top": [0,1,0], "radius": 0})", "radius", "above"},
      {R"({"type": "polygon", "vertices": [[0,0,0], [1,0,0]]})", "vertices", "three or more"},
      {three_vertices("mesh", R"("faces": [[0, 1, 2], [1, 2, 3]])"), "faces/1/2", "no vertex 3"},
      {three_vertices("mesh", R"("faces": [[0, 1, -1]])"), "faces/0/2", "from 0"},
      {three_vertices("mesh", R"("faces": [[0, 1]])"), "faces/0", "3 or more"},
      {three_vertices("mesh", R"("faces": [], "uvs": [[0, 0]])"), "uvs", "each of the 3"},
      {three_vertices("points", R"("colors": [0, 0, [0, 128, 0]])"), "colors/2", "255"},
      {three_vertices("lines", R"("segments": [[0, 1, 2]])"), "segments/0", "2 vertex indices"},
      {R"({"type": "mesh", "faces": [[0, 1, 2]]})", "vertices", "required"},
      {R"({"type": "model", "asset": "absent.obj"})", "asset", "absent.obj"},
      {R"({"type": "group", "transform": {"scale": 1e10}, "objects": [)" + sphere +
           R"("transform": {"scale": 1e10}}]})",
       "objects/0/transform", "more than"},
  }));
  check_mistake(scene_of(object), "/objects/0/" + key, words);
}

TEST_CASE("an unknown material suggests the nearest") {
  check_mistake(
      R"({"materials": {"steel": {}}, "objects": [{"type": "sphere", "material": "stele"}]})",
      "/objects/0/material", R"(did you mean "steel"?)");
}

TEST_CASE("a mesh may be pressed flat") {
  const Object flat =
      only_object(three_vertices("polygon", R"("transform": {"scale": [1, 1, 0]})"));
  CHECK(flat.transform[2][2] == 0);
}

TEST_CASE("assets come from the request's files, or from data: URIs") {
  const std::array<std::uint8_t, 3> texel{10, 20, 30};
  const MemoryFiles files({File::owning("wall.png", encode_png({texel.data(), 1, 1}, Control()))});
  const Job job = read({.files = &files}, scene_of(R"(
    {"type": "sphere", "material": {"texture": {"asset": "wall.png", "wrap": "mirror"}}},
    {"type": "model",
     "asset": "data:model/obj;base64,diAwIDAgMAp2IDEgMCAwCnYgMCAxIDAKZiAxIDIgMwo="})"));
  const auto texture = std::get<ImageTexture>(job.scene.objects.at(0).material->texture);
  CHECK(texture.image->rgba.at(1) == 20);
  CHECK((texture.wrap_u == Wrap::mirror && texture.wrap_v == Wrap::mirror));
  CHECK(shared_shape<Model>(job.scene.objects.at(1))->triangle_count() == 1);
}

}  // namespace
}  // namespace lambert::test
