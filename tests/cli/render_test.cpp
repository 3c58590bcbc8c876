#include <csignal>

#include "tests/catch.h"
#include "tests/server/support/program.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/waiting.h"

namespace lambert::testing {
namespace {

using Listing = std::set<std::string>;

/// A folder with scene.json in it, where `lambert` is run.
struct Desk : TempFolder {
  explicit Desk(const std::string& scene = flag_scene(0x336699)) { write("scene.json", scene); }

  int run(Launch launch) {
    launch.folder = path();
    Program program(launch);
    const int code = program.wait();
    output = program.output();
    errors = program.errors();
    return code;
  }

  int render(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"render", "scene.json"});
    return run({flags});
  }

  bool said(std::string_view part) const { return errors.contains(part); }

  std::string output;
  std::string errors;
};

TEST_CASE("-o writes the colour picture, whatever the scene's outputs") {
  Desk desk(flag_scene(0x336699, R"("outputs":["depth.png","depth.npy"],)"));
  CHECK(desk.render({"-o", "a.PNG", "--width", "20", "--height", "10", "--renderer", "raytrace",
                     "--antialias", "2", "--threads", "3"}) == 0);
  CHECK(is_flag(desk.read("a.PNG"), 0x336699, 20, 10));
  CHECK(desk.errors.empty());
  CHECK(desk.render({"-o", "a.jpeg"}) == 0);
  CHECK(desk.read("a.jpeg").starts_with("\xff\xd8"));
  CHECK(desk.render({"-o", "d.npy"}) == 0);
  CHECK(first_float(desk.read("d.npy")) == Approx(2));
  CHECK(desk.list() == Listing{"scene.json", "a.PNG", "a.jpeg", "d.npy"});
}

TEST_CASE("-o with the name of an output that is no picture writes that output") {
  Desk desk;
  CHECK(desk.render({"-o", "out/depth.npy"}) == 0);
  CHECK(first_float(desk.read("out/depth.npy")) == Approx(2));
}

TEST_CASE("outputs go under their own names, in --out-dir or here") {
  Desk desk(many_views_scene(2));
  CHECK(desk.render({"--out-dir", "new/out/", "--outputs", "mask.png,report.json"}) == 0);
  CHECK(desk.list("new/out") ==
        Listing{"0000", "0000/mask.png", "0001", "0001/mask.png", "report.json"});
  CHECK(desk.render({}) == 0);
  CHECK(decode_png(desk.read("0001/color.png")).width == 32);
}

TEST_CASE("- is standard input and output") {
  Desk desk;
  CHECK(desk.run({.arguments = {"render", "-", "-o", "-"}, .input = flag_scene(8)}) == 0);
  CHECK(is_flag(desk.output, 8));
  CHECK(desk.run({.arguments = {"render", "-", "--format", "obj", "-o", "-"},
                  .input = wall_obj(2000),
                  .wrapper = {"sh", "-c", R"(cat | "$0" "$@")"}}) == 0);
  CHECK(decode_png(desk.output).at(320, 240) != 0);
}

TEST_CASE("a scene's files are found from its folder, and other formats by their names") {
  Desk desk;
  desk.write("deep/parts/wall.obj", wall_obj());
  desk.write("deep/s.json", flag_scene_of(unlit_model("parts/wall.obj", 6)));
  CHECK(desk.run({{"render", "deep/s.json", "-o", "-"}}) == 0);
  CHECK(is_flag(desk.output, 6));

  desk.write("deep/red.mtl", "newmtl red\nKd 1 0 0\n");
  desk.write("deep/m.OBJ", "mtllib red.mtl\nusemtl red\n" + wall_obj());
  desk.write("s.nff",
             "v from 0 0 5 at 0 0 0 up 0 1 0 angle 45 hither 1 resolution 9 9\n"
             "l 0 0 9\nf 1 0 0 1 0 0 0 1\ns 0 0 0 1\n");
  desk.write("s.test", "size 9 9\ncamera 0 0 5 0 0 0 0 1 0 45\nambient 1 0 0\nsphere 0 0 0 1\n");
  for (const char* file : {"deep/m.OBJ", "s.nff", "s.test"}) {
    CHECK(desk.run({{"render", file, "-o", "-"}}) == 0);
    const Picture picture = decode_png(desk.output);
    const Rgb centre = picture.at(picture.width / 2, picture.height / 2);
    CHECK((centre > 0x400000 && (centre & 0xffff) == 0));
  }
}

TEST_CASE("bad input and usage end with 2 and the cause, and write nothing") {
  Desk desk;
  desk.write("wrong.json", R"({"width":0,"objects":[{"type":"sphere","radius":-1}]})");
  desk.write("views.json", many_views_scene(2));
  const Listing before = desk.list();
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "subcommand"},
      {{"paint", "scene.json"}, R"("render", "serve" or "worker", found "paint")"},
      {{"--paint"}, "--paint"},
      {{"render"}, "SCENE"},
      {{"render", "missing.json"}, "missing.json: No such file"},
      {{"render", "."}, "directory"},
      {{"render", "wrong.json"}, "/objects/0/radius"},
      {{"render", "views.json", "-o", "a.png"}, "--out-dir"},
      {{"render", "scene.json", "--renderer", "raytracer"}, "raytrace"},
      {{"render", "scene.json", "--threads", "0"}, "--threads"},
      {{"render", "scene.json", "--max-body", "10"}, "limit"},
      {{"render", "scene.json", "-o", "a.gif"}, "--outputs"},
      {{"render", "scene.json", "-o", "a.png", "--outputs", "depth.npy"}, "--outputs"},
      {{"render", "scene.json", "-o", "a.png", "--outputs", "color.png,mask.png"}, "--out-dir"},
      {{"render", "scene.json", "-o", "a.png", "--out-dir", "d"}, "not both"},
      {{"render", "scene.json", "-o", "./scene.json", "--outputs", "report.json"}, "inputs"}};
  for (const auto& each : cases) {
    const int code = desk.run({each.first});
    CAPTURE(each.first, desk.errors);
    CHECK(code == 2);
    CHECK(desk.said(each.second));
  }
  CHECK(desk.list() == before);
}

TEST_CASE("no command writes over a file that it has read") {
  Desk desk;
  REQUIRE(desk.render({"-o", "color.png"}) == 0);
  desk.write("wall.obj", wall_obj());
  desk.write("answer.png", desk.read("color.png"));
  desk.write(
      "textured.json",
      R"({"objects": [{"type": "sphere", "material": {"texture": {"asset": "color.png"}}}]})");
  desk.write("suite.json", R"([{"name": "a", "scene": "scene.json", "submission": "answer.png"}])");
  std::filesystem::create_symlink("wall.obj", desk / "link.json");

  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"render", "textured.json"}, "color.png"},
      {{"convert", "wall.obj", "-o", "wall.obj"}, "wall.obj"},
      {{"convert", "wall.obj", "-o", "link.json"}, "wall.obj"},
      {{"grade", "suite.json", "--submission", ".", "-o", "scene.json"}, "scene.json"},
      {{"grade", "suite.json", "--submission", ".", "-o", "answer.png"}, "answer.png"}};
  const Listing listing = desk.list();
  for (const auto& each : cases) {
    CAPTURE(each.first);
    const std::string before = desk.read(each.second);
    CHECK(desk.run({each.first}) == 2);
    CHECK(desk.said("inputs"));
    CHECK((desk.read(each.second) == before));
  }
  CHECK(desk.list() == listing);
}

TEST_CASE("a failure late in the work leaves what was there as it was") {
  // The second view's depths do not fit depth.png.
  Desk desk(
      R"({"width":8,"height":8,"outputs":["color.png","depth.png"],
    "objects":[{"type":"plane","point":[0,0,0],"normal":[0,1,0]}],
    "cameras":[{"position":[0,1,0]},{"position":[0,1000,0]}]})");
  desk.write("out/0000/color.png", "old");
  const Listing before = desk.list();
  CHECK(desk.render({"--out-dir", "out"}) == 2);
  CHECK(desk.said("depth_scale"));
  CHECK(desk.render({"--out-dir", "new/deep"}) == 2);
  CHECK(desk.run({.arguments = {"render", "scene.json", "--out-dir", "out", "--outputs",
                                "color.png,color.npy", "--width", "999"},
                  .wrapper = {"prlimit", "--fsize=9000"}}) == 3);
  CHECK(desk.said("cannot write out/0000/color.npy"));
  CHECK(desk.list() == before);
  CHECK(desk.read("out/0000/color.png") == "old");
}

TEST_CASE("a link is written through, and a device is not replaced") {
  Desk desk;
  desk.write("real.png", "old");
  std::filesystem::create_symlink("real.png", desk / "link.png");
  CHECK(desk.render({"-o", "link.png"}) == 0);
  CHECK(is_flag(desk.read("real.png"), 0x336699));
  CHECK(desk.run({.arguments = {"render", "scene.json", "-o", "/dev/stdout"},
                  .wrapper = {"sh", "-c", R"("$0" "$@" | cat)"}}) == 0);
  CHECK(is_flag(desk.output, 0x336699));
}

TEST_CASE("an interrupted render cleans up after itself") {
  const Desk desk(many_views_scene(1000));
  Program program({.arguments = {"render", "scene.json", "--out-dir", "out", "--width", "1000",
                                 "--height", "1000", "--antialias", "3"},
                   .folder = desk.path()});
  REQUIRE(eventually([&] { return std::filesystem::exists(desk / "out/0001"); }));
  program.signal(SIGINT);
  CHECK(program.wait() == 128 + SIGINT);
  CHECK(desk.list() == Listing{"scene.json"});
}

TEST_CASE("long work shows a bar on a terminal, and nowhere else") {
  Desk desk(endless_scene());
  CHECK(desk.render({"--time-limit", "700ms"}) == 3);
  CHECK(desk.errors == "lambert: the job ran past its time limit\n");
  desk.run({.arguments = {"render", "scene.json", "--time-limit", "1.5"},
            .wrapper = {"sh", "-c", R"(script -qec "'$0' $*" /dev/null)"}});
  CHECK(desk.output.contains("\r["));
}

TEST_CASE("LAMBERT_SIMD caps the instruction set, and --version names it") {
  Desk desk;
  CHECK(desk.run({{"--version"}, {"LAMBERT_SIMD=scalar"}}) == 0);
  CHECK(desk.output.ends_with(" (scalar)\n"));
  CHECK(desk.run({{"--version"}, {"LAMBERT_SIMD=mmx"}}) == 2);
  CHECK(desk.said("LAMBERT_SIMD"));
}

}  // namespace
}  // namespace lambert::testing
