#include "tests/catch.h"
#include "tests/server/support/program.h"
#include "tests/server/support/samples.h"

namespace lambert::testing {
namespace {

/// What `lambert` prints when it is run in `folder`, where it must end with `code`.
std::string printed(const TempFolder& folder, const std::vector<std::string>& arguments,
                    int code = 0) {
  Program program({.arguments = arguments, .folder = folder.path()});
  CHECK(program.wait() == code);
  return program.output() + program.errors();
}

TEST_CASE("a converted model renders as the model does, from another folder too") {
  TempFolder folder;
  folder.write("parts/wall.obj", wall_obj(3));
  folder.write("moved/printed.json", printed(folder, {"convert", "parts/wall.obj"}));
  printed(folder, {"convert", "parts/wall.obj", "-o", "out/named.json"});
  printed(folder, {"convert", "parts/wall.obj", "--triangulate", "-o", "triangles.json"});
  CHECK(folder.read("out/named.json").contains(R"("../parts/wall.obj")"));
  CHECK(folder.read("triangles.json").contains(R"("normals")"));

  const auto picture = [&](const std::string& scene) {
    return decode_png(printed(folder, {"render", scene, "-o", "-"}));
  };
  const Picture original = picture("parts/wall.obj");
  CHECK(original.at(320, 240) != 0);
  CHECK(picture("moved/printed.json") == original);
  CHECK(picture("out/named.json") == original);
  CHECK(picture("triangles.json").at(320, 240) == original.at(320, 240));
}

TEST_CASE("convert writes no scene that cannot be read again") {
  const TempFolder folder;
  folder.write("huge.json", R"({"objects": [{"type": "sphere", "radius": 1e10,
                                             "transform": {"scale": 1e10}}]})");
  folder.write("tiny.test", "sphere 0 0 0 1e-20");
  CHECK(printed(folder, {"convert", "huge.json", "--triangulate", "-o", "a.json"}, 2)
            .contains("/camera/position/0: must be at most 1e+15"));
  CHECK(printed(folder, {"convert", "tiny.test", "-o", "a.json"}, 2).contains("/objects/0/radius"));
  CHECK(folder.list().size() == 2);

  // A plane's square is cut down to fit, and a limit can be raised.
  folder.write("wide.json", R"({"camera": {"far": 123456789e13}, "objects": [
    {"type": "sphere", "radius": 1e13}, {"type": "plane", "point": [0, 0, 0], "normal": [0, 1, 0]}]})");
  printed(folder, {"convert", "wide.json", "--triangulate", "-o", "a.json"});
  printed(folder, {"render", "a.json", "-o", "a.png"});
  CHECK(printed(folder, {"convert", "wide.json", "--triangulate", "--max-body", "1k"})
            .contains("needs a higher limit"));
}

TEST_CASE("convert names the line of a mistake, and writes nothing") {
  const TempFolder folder;
  folder.write("a.test", "size 4 4\nsphere 0 0 0\n");
  CHECK(printed(folder, {"convert", "a.test", "-o", "a.json"}, 2).contains("a.test, line 2"));
  CHECK(folder.list().size() == 1);
}

}  // namespace
}  // namespace lambert::testing
