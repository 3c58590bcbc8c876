#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

/// The flag scene's picture in white, or its mirror image.
std::string white_flag(bool mirrored = false) {
  std::string file = "P5 32 16 255\n";
  for (int i = 0; i < 512; ++i) file += (i % 32 < 16) != mirrored ? '\xFF' : '\0';
  return file;
}

TEST_CASE("two pictures are compared, with options from the form or the query") {
  const TestServer server([](Settings& settings) { settings.limits.pixels = 1000; });
  std::vector<FormPart> form{{"expected", "a.pgm", white_flag()},
                             {"actual", "a.pgm", white_flag(true)}};
  const Json result = json_of(server.post_form("/v1/compare", form));
  CHECK(result["pass"] == false);
  CHECK(result["bad_pixels"] == 512);
  CHECK(result["diff"].get<std::string>().starts_with("iVBORw0KGgo"));
  form.push_back({"options", "", R"({"max_bad_pixels": 512})"});
  CHECK(json_of(server.post_form("/v1/compare", form))["pass"] == true);
  CHECK(json_of(server.post_form("/v1/compare?max_bad_pixels=511", form))["pass"] == false);
  CHECK(server.post_form("/v1/compare?radus=1", form).status == 422);

  form[1].bytes = blank_png(40);
  CHECK(json_of(server.post_form("/v1/compare", form))["message"] ==
        "The size is 40×40, and should be 32×16.");
  form[0].bytes = blank_png(40);
  CHECK(server.post_form("/v1/compare", form).status == 413);
  form[0].bytes = "junk";
  CHECK(server.post_form("/v1/compare", form).status == 400);
  CHECK(server.post("/v1/compare", white_flag()).status == 400);
}

TEST_CASE("a submission is graded by a scene or by a suite") {
  const TestServer server;
  const FormPart scene{"scene", "flag.json", flag_scene(0xFFFFFF)};
  const auto grade = [&](const std::string& query, const std::string& bytes) {
    return server.post_form("/v1/grade" + query, {scene, {"submission", "out.pgm", bytes}});
  };
  CHECK(json_of(grade("", white_flag()))["score"] == 1);
  CHECK(json_of(grade("", white_flag(true)))["diagnosis"][0]["mistakes"] ==
        Json{"flipped_horizontally"});
  CHECK(json_of(grade("", "junk"))["score"] == 0);
  CHECK(json_of(grade("?width=64", white_flag()))["pass"] == false);
  CHECK(grade("?format=html", white_flag()).body.contains("<img"));
  CHECK(grade("?format=pdf", white_flag()).status == 400);
  CHECK(json_of(server.post_form("/v1/grade?check=true", {scene}))["caught"].dump().contains(
      "flipped_horizontally"));

  std::vector<FormPart> form{{"suite", "suite.json", R"([
      {"name": "a", "scene": "scenes/flag.json", "submission": "a.pgm", "points": 3},
      {"name": "b", "expected": "b.pgm", "submission": "b.pgm"}])"},
                             {"submission", "a.pgm", white_flag()},
                             {"file", "flag.json", scene.bytes},
                             {"file", "b.pgm", white_flag()}};
  CHECK(json_of(server.post_form("/v1/grade?format=prairielearn", form))["score"] == 0.75);
  form.back().field = "submission";  // A student's file never stands in for the teacher's.
  CHECK(server.post_form("/v1/grade", form).status == 422);
}

TEST_CASE("files of one name in two folders are never taken for each other") {
  const TestServer server;
  const auto grade = [&](std::vector<FormPart> form) {
    form.push_back({"file", "right.pgm", white_flag()});
    form.push_back({"suite", "suite.json", R"([
      {"name": "a", "expected": "right.pgm", "submission": "a/out.pgm", "points": 3},
      {"name": "b", "expected": "right.pgm", "submission": "b/out.pgm"}])"});
    return server.post_form("/v1/grade?format=prairielearn", form);
  };
  const FormPart bare{"submission", "out.pgm", white_flag()};
  CHECK(grade({bare, {"submission", "out.pgm", white_flag(true)}}).status == 422);
  CHECK(grade({bare}).status == 422);
  CHECK(json_of(grade({{"submission", "b/out.pgm", white_flag(true)}, bare}))["score"] == 0.75);
}

TEST_CASE("a pixel is explained") {
  const TestServer server;
  const Json pixel = json_of(server.post("/v1/explain?x=3&y=4", flag_scene(0x336699)));
  CHECK(pixel["color"] == Json{0x33, 0x66, 0x99});
  CHECK(pixel["depth"] == 2);
  CHECK(json_of(server.post("/v1/explain?x=30&y=4", flag_scene(0)))["depth"].is_null());
  CHECK(server.post("/v1/explain?x=3&y=4", flag_scene(0), {{"Accept", "text/plain"}})
            .body.contains("Pixel (3, 4)"));
  CHECK(server.post("/v1/explain?x=3", flag_scene(0)).status == 400);
  CHECK(server.post("/v1/explain?x=32&y=4", flag_scene(0)).status == 422);
}

TEST_CASE("a grade keeps to the time limit") {
  const TestServer server([](Settings& settings) { settings.time_limit = 0.2; });
  CHECK(server.post_form("/v1/grade?width=1500&height=1500", {{"scene", "", endless_scene()}})
            .status == 504);
}

}  // namespace
}  // namespace lambert::testing
