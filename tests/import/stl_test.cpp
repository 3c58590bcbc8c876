#include <rapidcheck.h>

#include <cmath>
#include <set>

#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const Points stl_square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {-0.0, 0, 0}, {1, 1, 0}, {0, 1, 0}};

const std::string stl_solid =
    "solid a facet\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\n"
    "endloop\nendfacet\nendsolid a facet\n";

TEST_CASE("STL: binary loads whatever its header says, and is welded") {
  const Parsed stl = parse(GENERATE("a.stl", "A.STL", "unnamed"),
                           binary_stl(stl_square, GENERATE("", "solid part\nfacet normal", "ply")));
  CHECK(corner_positions(stl.mesh()) == stl_square);
  CHECK(stl.mesh().corners == Indices{0, 1, 2, 0, 2, 3});
  CHECK(stl.mesh().normals.values.empty());
  CHECK(stl.mesh().crease_angle == 40);
}

TEST_CASE("STL: text loads with several solids, and however it was saved") {
  const std::string second =
      GENERATE(std::string(stl_solid), replaced(stl_solid, "\n", "\r\n"),
               replaced(stl_solid, "vertex", "\tVERTEX"),
               replaced(stl_solid, "normal 0 0 0", "normal -1.#IND nan(ind) 1,5"),
               replaced(stl_solid, " normal 0 0 0", ""), replaced(stl_solid, " a facet", ""));
  const Parsed stl = parse("a.stl", "\xEF\xBB\xBF" + stl_solid + second);
  CHECK(stl.mesh().corners == Indices{0, 1, 2, 0, 1, 2});
  CHECK(stl.mesh().vertices == Points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}});
}

TEST_CASE("STL: a long text file reads as one, and reports its first error") {
  std::string text;
  for (int i = 0; i < 3000; ++i) text += stl_solid;
  const Parsed stl = parse("a.stl", text);
  CHECK((stl.mesh().face_count() == 3000 && stl.mesh().vertices.size() == 3));
  check_has(error_of("a.stl", text + "x\n" + text + "y\n"), "line 27001");
}

TEST_CASE("STL: a truncated file gives the expected and the actual size") {
  const std::string cut = binary_stl(stl_square, GENERATE("", "solid part")).substr(0, 150);
  check_has(error_of("a.stl", cut),
            "a.stl, offset 150: a binary STL of 2 triangles has 184 bytes, "
            "but this has 150");
}

TEST_CASE("STL: other errors") {
  check_has(error_of("a.stl", replaced(stl_solid, "endsolid a facet\n", "")),
            "the end of the file");
  check_has(error_of("a.stl", replaced(stl_solid, "vertex 1 1 0\n", "")),
            R"(line 6: expected "vertex", found "endloop")");
  check_has(error_of("a.stl", binary_stl({{0, 0, 0}, {NAN, 0, 0}, {0, 1, 0}})), "offset 108");
  check_has(error_of("a.stl", "hello"), "at least 84 bytes");
  check_has(error_of("a.stl", ""), "empty");
  check_has(error_of("a.stl", binary_stl(stl_square), {.triangles = 1}), "too large");
  check_has(error_of("a.stl", stl_solid + stl_solid, {.triangles = 1}), "too large");
}

TEST_CASE("STL: a wrong count that leaves no doubt is forgiven") {
  std::string bytes = binary_stl(stl_square);
  CHECK(parse("a.stl", bytes + "\n").warnings.empty());
  bytes[80] = 0;
  CHECK(parse("a.stl", bytes).mesh().face_count() == 2);
  bytes[80] = 1;
  check_has(parse("a.stl", bytes).warnings.at(0), "the rest is left out");
}

TEST_CASE("STL: welding keeps each corner in place, and no position twice") {
  const auto is_welded = [](const std::vector<int>& numbers) {
    Points corners;
    for (const int n : numbers) corners.emplace_back(n % 7, n / 7 % 9, n / 63);
    const Mesh mesh = parse("a.stl", binary_stl(corners)).mesh();
    return corner_positions(mesh) == corners &&
           mesh.vertices.size() == std::set(numbers.begin(), numbers.end()).size();
  };
  CHECK(rc::check([&] {
    RC_ASSERT(is_welded(*rc::gen::container<std::vector<int>>(3 * *rc::gen::inRange(1UL, 40UL),
                                                              rc::gen::inRange(0, 200))));
  }));
  std::vector<int> many(36000);  // Enough for several runs, which share vertices.
  for (std::size_t i = 0; i < many.size(); ++i) many[i] = static_cast<int>(i * i % 20011);
  CHECK(is_welded(many));
}

}  // namespace
}  // namespace lambert::test
