#include <rapidcheck.h>

#include <nlohmann/json.hpp>

#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

TEST_CASE("text that is not JSON gets its line, its column and its cause") {
  const auto [text, place, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"{\n  \"objects\": [1,]\n}", "line 2, column 17", "no comma after the last item"},
      {"{\r\n// floor\r\n}", "line 2, column 1", "no comments"},
      {"```json\n{}\n```", "line 1, column 1", "Markdown"},
      {"{'objects': []}", "line 1, column 2", "double quotes"},
      {"{\"é\": NaN}", "line 1, column 7", "finite"},
      {R"({"shadows": True})", "line 1, column 13", "true, false and null"},
      {R"({"objects": [)", "line 1, column 14", "cut short"},
      {R"({"objects": []} x)", "line 1, column 17", "invalid literal"},
      {R"({"width": 1e999})", "line 1", "overflow"},
      {R"({"width": 123456789012345678901234})", "line 1, column 11", "too large"},
      {"{\"name\": \"\xE9t\xE9\"}", "line 1", "UTF-8"},
      {std::string("\xFF\xFE{\0}\0", 6), "line 1", "UTF-16"},
      {std::string("{}\0x", 4), "line 1, column 3", "unexpected character"},
      {"v 0 0 0\n", "line 1", "a model file"},
      {"# A course's scene\nsize 4 4\n", "line 1", "--format"},
      {" \n", "", "empty"},
      {"", "", "empty"},
  }));
  const InputError error = error_of(text);
  INFO(error.what());
  CHECK(error.kind() == InputError::Kind::unreadable);
  CHECK(std::string_view(error.what()).contains(place));
  CHECK(std::string_view(error.what()).contains(cause));
}

TEST_CASE("a byte-order mark, nulls, remarks, any case and 640.0 are all accepted") {
  const Job job = read(
      "\xEF\xBB\xBF"
      R"({"$schema": "s", "comment": [1], "renderer": "RayTrace", "width": 64.0, "height": null,
          "camera": {"name": "main", "fov": null}, "materials": {"comment": "none", "old": null},
          "objects": [{"type": "SPHERE", "name": 3, "material": null}]})");
  CHECK(job.scene.renderer == Renderer::raytrace);
  CHECK(job.scene.width == 64);
  CHECK(job.scene.height == 480);
  CHECK(job.scene.objects.size() == 1);
}

TEST_CASE("a scene is read in place when there is room after it") {
  std::string text = scene_of(R"({"type": "sphere"})");
  const std::size_t length = text.size();
  text.append(Request::useful_spare_bytes, '1');
  const Request request{.bytes = {text.data(), length}, .spare_bytes = text.size() - length};
  CHECK(read_job(request, Control()).scene.objects.size() == 1);
}

TEST_CASE("an unknown or repeated key is a mistake that suggests the nearest") {
  check_mistake(scene_with(R"("widht": 5)"), "/widht", R"(did you mean "width"?)");
  check_mistake(scene_with(R"("Width": 5)"), "/Width", R"(did you mean "width"?)");
  check_mistake(scene_with(R"("camera": {"lookAt": 1})"), "/camera/lookAt", R"("look_at"?)");
  check_mistake(scene_with(R"("camera": {"pos": 1})"), "/camera/pos", R"("position"?)");
  check_mistake(scene_of(R"({"type": "sphere", "centre": 1})"), "/objects/0/centre", "\"center\"?");
  check_mistake(scene_of(R"({"type": "sphear"})"), "/objects/0/type", R"("sphere"?)");
  check_mistake(scene_with(R"("a/b~": null)"), "/a~1b~0", R"(expected "conventions", )");
  check_mistake(scene_with(R"("width": 5, "width": 5)"), "/width", "repeated");
  check_mistake(scene_with(R"("materials": {"a": {}, "a": {}})"), "/materials/a", "repeated");
  check_mistake("{}", "/objects", "required");
  check_mistake("[]", "", "expected an object");
}

TEST_CASE("every mistake is reported, up to a cap") {
  const InputError three = error_of(
      R"({"width": 0, "objects": [{"type": "sphere"}, {"type": "sphere", "radius": -1}, 5]})");
  REQUIRE(three.mistakes().size() == 3);
  CHECK(three.mistakes()[1].pointer == "/objects/1/radius");
  CHECK(std::string(three.what()) == "/width: must be from 1 to 32768, not 0 (and 2 more)");

  std::string objects = "0";
  for (int i = 0; i < 500; ++i) objects += ",0";
  CHECK(error_of(scene_of(objects)).mistakes().size() == 50);
}

TEST_CASE("a message stays short and on one line whatever the scene holds") {
  const InputError error = error_of(scene_with(R"("\n\u001b)" + std::string(9999, 'k') + "\": 1"));
  const std::string message = error.what();
  CHECK(message.size() < 700);
  CHECK(message.find_first_of("\n\x1b") == std::string::npos);
}

TEST_CASE("each limit holds at its value, and refuses one more") {
  const auto [limits, within, over] = GENERATE(table<Limits, std::string, std::string>({
      {{.body_bytes = 15}, scene_of(""), scene_of(" ")},
      {{.nesting = 3}, scene_with(R"("name": [[1]])"), scene_with(R"("name": [[[1]]])")},
      {{.pixels = 480}, scene_with(R"("width": 1)"), scene_with(R"("width": 2)")},
      {{.views = 1}, scene_with(R"("cameras": [{}])"), scene_with(R"("cameras": [{}, {}])")},
      {{.triangles = 12},
       scene_of(R"({"type": "box", "min": [0, 0, 0], "max": [1, 1, 1]})"),
       scene_of(R"({"type": "box", "min": [0, 0, 0], "max": [1, 1, 1]}, {"type": "sphere"})")},
      {{},
       scene_of(R"({"type": "sphere", "segments": 4096})"),
       scene_of(R"({"type": "sphere", "segments": 4096}, {"type": "sphere", "segments": 4096})")},
      {{.lights = 0}, scene_with(R"("lights": [])"), scene_with(R"("lights": [{}])")},
      {{.output_bytes = std::uint64_t{640} * 480 * 4},
       scene_with(R"("outputs": ["depth.npy"])"),
       scene_with(R"("outputs": ["depth.npy", "depth.pfm"])")},
  }));
  INFO(over);
  CHECK_NOTHROW(read({.limits = limits}, within));
  CHECK(error_of(over, {.limits = limits}).kind() == InputError::Kind::too_large);
}

TEST_CASE("reading stops when the job is cancelled") {
  const std::string text = scene_of("");
  Control control;
  control.cancel();
  CHECK_THROWS_AS(read_job({.bytes = text}, control), Stopped);
}

TEST_CASE("a damaged scene is unreadable exactly when nlohmann_json finds it so") {
  const std::string whole = R"({"width": 12, "ambient": [0.5, 1e-1, 0], "name": "é\n", "objects": [
    {"type": "mesh", "vertices": [[0,0,0], [1,0,0], [0,1,0]], "faces": [[0,1,2]]}]})";
  REQUIRE(rc::check([&] {
    std::string text = whole;
    const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
    text[place] = *rc::gen::elementOf(std::string("{}[],:\"\\ 019.-ex\xC3"));
    bool readable = true;
    try {
      read(text);
    } catch (const InputError& error) {
      readable = error.kind() != InputError::Kind::unreadable;
      RC_ASSERT(readable || std::string_view(error.what()).contains("column"));
    }
    RC_ASSERT(readable == nlohmann::json::accept(text));
  }));
}

}  // namespace
}  // namespace lambert::test
