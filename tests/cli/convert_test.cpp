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
  CHECK(folder.read("out/named.json").find(R"("../parts/wall.obj")") != std::string::npos);
  CHECK(folder.read("triangles.json").find(R"("normals")") != std::string::npos);

  const auto picture = [&](const std::string& scene) {
    return decode_png(printed(folder, {"render", scene, "-o", "-"}));
  };
  const Picture original = picture("parts/wall.obj");
  CHECK(original.at(320, 240) != 0);
  CHECK(picture("moved/printed.json") == original);
  CHECK(picture("out/named.json") == original);
  CHECK(picture("triangles.json").at(320, 240) == original.at(320, 240));
}

TEST_CASE("convert names the line of a mistake, and writes nothing") {
  const TempFolder folder;
  folder.write("a.test", "size 4 4\nsphere 0 0 0\n");
  CHECK(printed(folder, {"convert", "a.test", "-o", "a.json"}, 2).find("a.test, line 2") !=
        std::string::npos);
  CHECK(folder.list().size() == 1);
}

}  // namespace
}  // namespace lambert::testing
