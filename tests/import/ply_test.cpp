#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const Points ply_square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};

/// `faces` declares what follows the four vertices, and `rows` holds it.
std::string text_ply(const std::string& faces, const std::string& rows) {
  return "ply\nformat ascii 1.0\ncomment x\nelement vertex 4\nproperty float x\nproperty float y\n"
         "property float z\n" +
         faces + "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n" + rows;
}

const std::string one_face = "element face 1\nproperty list uchar int vertex_indices\n";

template <class Count>
std::string binary_ply(const std::string& count_type, std::endian order, std::string_view newline) {
  std::string bytes = replaced(
      std::string("ply\nformat binary_") + (order == std::endian::big ? "big" : "little") +
          "_endian 1.0\nelement vertex 4\nproperty uchar red\nproperty double x\nproperty double "
          "y\n"
          "property double z\nproperty short quality\nproperty uchar green\nproperty uchar blue\n"
          "element face 2\nproperty list " +
          count_type + " ushort vertex_index\nend_header\n",
      "\n", newline);
  for (const Vec3& p : ply_square) {
    // The data starts with a byte that looks like a line end.
    bytes += '\n' + bytes_of({p.x + 1e-12, p.y, p.z}, order) + "qq\x33\xFF";
  }
  return bytes + bytes_of<Count>({3}, order) + bytes_of<std::uint16_t>({0, 1, 2}, order) +
         bytes_of<Count>({4}, order) + bytes_of<std::uint16_t>({0, 1, 2, 3}, order);
}

TEST_CASE("PLY: either byte order, any count type, doubles, colours and a CRLF header") {
  const std::endian order = GENERATE(std::endian::little, std::endian::big);
  const std::string_view newline = GENERATE("\n", "\r\n");
  for (const std::string& bytes : {binary_ply<std::uint8_t>("uint8", order, newline),
                                   binary_ply<std::int16_t>("short", order, newline),
                                   binary_ply<std::uint32_t>("uint", order, newline),
                                   binary_ply<float>("float", order, newline)}) {
    const Parsed ply = parse("unnamed", bytes);
    CHECK(ply.mesh().vertices[2] == Vec3(1 + 1e-12, 1, 0));
    CHECK(ply.mesh().corners == Indices{0, 1, 2, 0, 1, 2, 3});
    CHECK(ply.mesh().face_ends == Indices{3, 7});
    CHECK(ply.mesh().colors.values.at(3) == Color(10, 51, 255) / 255.0F);
    CHECK(ply.material().color == Color(1));
    CHECK(ply.warnings.empty());
  }
}

TEST_CASE("PLY: elements and properties that mean nothing to us are skipped") {
  const Parsed ply =
      parse("a.ply",
            text_ply("element camera 1\nproperty list uchar float m\nelement nothing 4000000000\n" +
                         one_face + "property int flags\n",
                     "2 0.5 0.5\n4 0 1 2 3 9\n"));
  CHECK(corner_positions(ply.mesh()) == ply_square);
}

TEST_CASE("PLY: without faces it is points, or lines") {
  CHECK(parse("a.ply", text_ply("", "")).strokes().vertices == ply_square);
  CHECK(parse("a.ply", text_ply(replaced(one_face, "1", "0"), "")).strokes().count() == 4);
  CHECK(parse("a.ply", replaced(text_ply("", ""), "1 1 0", "nan nan nan")).strokes().count() == 3);
  const std::string edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
  CHECK(parse("a.ply", text_ply(edges, "3 1\n")).strokes().segments.at(0) == glm::uvec2(3, 1));
}

TEST_CASE("PLY: strips keep their winding") {
  const Parsed ply =
      parse("a.ply", text_ply(replaced(one_face, "face", "tristrips"), "8 0 1 3 2 -1 0 1 2\n"));
  CHECK(ply.mesh().corners == Indices{0, 1, 3, 3, 1, 2, 0, 1, 2});
}

TEST_CASE("PLY: faces may have colours and texture coordinates") {
  const std::string text =
      text_ply(one_face +
                   "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\n"
                   "property uchar blue\ncomment TextureFile a b.png\n",
               "3 0 1 2 6 0 0 1 0 0.5 0.25 0 255 0\n");
  const Parsed ply = parse("a.ply", text, {File::owning("a b.png", png_of(1, 1, {9, 9, 9, 255}))});
  const Mesh& mesh = ply.mesh();
  CHECK(mesh.uvs.values.at(mesh.uvs.indices.at(2)) == glm::vec2(0.5, 0.25));
  CHECK(mesh.colors.values.at(mesh.colors.indices.at(2)) == Color(0, 1, 0));
  CHECK(std::get<ImageTexture>(ply.material().texture).image->rgba[0] == 9);
}

TEST_CASE("PLY: errors name the line or the offset") {
  check_has(
      error_of("a.ply", text_ply(one_face, "3 0 1 4\n")),
      "a.ply, line 15: a vertex index must be a whole number from 0 and under 4, and this is 4");
  check_has(error_of("a.ply", text_ply(one_face, "3 0 1\n")), "line 15: expected a number");
  check_has(error_of("a.ply", text_ply(one_face, "")), "cut short");
  check_has(error_of("a.ply", text_ply(replaced(one_face, "int", "long"), "")), "line 9");
  check_has(error_of("a.ply", replaced(text_ply("", ""), "float z", "float w")), "no x, y and z");
  check_has(error_of("a.ply", replaced(text_ply("", ""), "vertex 4", "vertex 9000000")),
            "promises 9000000 rows");
  check_has(error_of("a.ply", replaced(text_ply("", ""), "vertex 4", "vertex 900000000")),
            "too large");
  check_has(error_of("a.ply", text_ply(one_face, "4 0 1 2 3\n"), {.triangles = 1}), "too large");
  check_has(parse("a.ply", text_ply(one_face, "3 0 1 2\n3 0 2 3\n")).warnings.at(0), "line 16");

  const std::string whole = binary_ply<std::uint8_t>("uchar", std::endian::big, "\n");
  check_has(error_of("a.ply", whole.substr(0, whole.size() - 1)),
            "offset " + std::to_string(whole.size() - 2) + ": the file is cut short");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(parse("a.ply", whole.substr(0, size)), InputError);
  }
}

}  // namespace
}  // namespace lambert::test
