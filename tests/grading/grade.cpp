#include <algorithm>

#include "api/import/base/data_uri.h"
#include "grading/report/report.h"
#include "grading/suite.h"
#include "tests/grading/classroom/student.h"
#include "tests/grading/files.h"
#include "tests/reference/reference.h"

namespace lambert::grading {
namespace {

constexpr std::string_view balls = R"({"renderer": "raytrace", "width": 48, "height": 36,
  "camera": {"position": [0.3, 1.5, 5], "look_at": [0, 0.5, 0]}, "max_bounces": 1,
  "lights": [{"type": "point", "position": [4, 6, 3]}], "objects": [
    {"type": "sphere", "center": [0, 1, 0], "material": {"color": "#d04030", "reflectivity": 0.4}},
    {"type": "box", "min": [-3, -1, -3], "max": [3, 0, 3]}]})";

Job job_in(std::string_view json) { return read_job({.bytes = json}, Control()); }

Result graded(const Test& test, const std::string& bytes, Showing showing = Showing::nothing) {
  const Control control;
  return Reference::of(test, control)->grade({File::owning("out", bytes)}, showing, control);
}

std::string drawn_with(const std::set<std::string>& mistakes) {
  return classroom::Student{.mistakes = mistakes}.draw(job_in(balls).scene).png();
}

TEST_CASE("an edge through pixel centres may go either way, but not a pixel farther") {
  const Test test{.name = "", .answer = job_in(R"({"width": 5, "height": 1,
    "camera": {"position": [0, 0, 1], "projection": "orthographic", "view_height": 1},
    "objects": [{"type": "box", "min": [0, -5, -1], "max": [5, 5, 0], "material": {"unlit": true}}]})")};
  CHECK(graded(test, pgm_file(5, {0, 0, 255, 255, 255})).pass);
  CHECK(graded(test, pgm_file(5, {0, 0, 0, 255, 255})).pass);
  CHECK_FALSE(graded(test, pgm_file(5, {0, 255, 255, 255, 255})).pass);
  CHECK_FALSE(graded(test, pgm_file(5, {0, 0, 0, 0, 255})).pass);
}

TEST_CASE("a sliver within 1/64 pixel of a sample may be seen, but none farther") {
  const auto passes = [](double middle) {
    Json scene = Json::parse(R"({"renderer": "raytrace", "width": 1, "height": 1,
      "camera": {"position": [0, 0, 1], "projection": "orthographic", "view_height": 1},
      "objects": [{"type": "box", "min": [-0.003, -5, -1], "max": [0.003, 5, 0],
                   "material": {"unlit": true}}]})");
    scene["objects"][0]["transform"]["translate"] = {middle, 0, 0};
    return graded({.name = "", .answer = job_in(scene.dump())}, pgm_file(1, {255})).pass;
  };
  CHECK(passes(0.008));
  CHECK_FALSE(passes(0.02));
}

TEST_CASE("a shadow ray may skip its first 0.002, however near its light is") {
  // A wall stands `gap` from the spot of floor in view, which a light behind it meets at 45°.
  const auto passes = [](double gap) {
    Json scene = Json::parse(R"({"renderer": "raytrace", "width": 1, "height": 1, "ambient": 0,
      "camera": {"position": [9, 2, 0], "look_at": [9, 0, 0], "projection": "orthographic",
                 "view_height": 0.001},
      "lights": [{"type": "point", "position": [9.1, 0.1, 0]}], "objects": [
        {"type": "polygon", "vertices": [[-10, 0, 9], [10, 0, 9], [10, 0, -9], [-10, 0, -9]]},
        {"type": "polygon", "vertices": [[9, 0, -1], [9, 0, 1], [9, 1, 0]]}]})");
    scene["objects"][1]["transform"]["translate"] = {gap, 0, 0};
    const int lit = 144;  // 255 × 0.8 × cos 45°
    return graded({.name = "", .answer = job_in(scene.dump())}, pgm_file(1, {lit})).pass;
  };
  CHECK(passes(0.001));
  CHECK_FALSE(passes(0.002));
}

TEST_CASE("mistakes that give the same picture tie") {
  const Result result =
      graded({.name = "", .answer = job_in(balls)}, drawn_with({"no_reflection"}));
  REQUIRE(result.diagnosis.size() == 2);
  CHECK(result.diagnosis[0].mistakes == std::vector{MistakeId::no_reflection});
  CHECK(result.diagnosis[1].mistakes == std::vector{MistakeId::too_few_bounces});
  CHECK(result.diagnosis[0].explains == result.diagnosis[1].explains);
}

TEST_CASE("a fault that is not on the list gets no diagnosis") {
  const int fault = GENERATE(0, 1, 2);
  Scene scene = job_in(balls).scene;
  if (fault == 0) scene.lights = {{.color = Color(0.7F), .position = {4, 6, 3}}};
  if (fault == 1) scene.cameras[0].fov = 50;
  if (fault == 2) scene.objects.erase(scene.objects.begin());
  const Result result =
      graded({.name = "", .answer = job_in(balls)}, classroom::Student().draw(scene).png());
  CHECK_FALSE(result.pass);
  CHECK(result.diagnosis.empty());
}

TEST_CASE("depth buffers are graded and diagnosed, but never pass for pictures") {
  Test test{.name = "", .answer = job_in(balls), .submission = "out.npy"};
  const reference::Oracle oracle(job_in(balls).scene);
  std::vector<float> depths;
  std::vector<float> ranges;
  for (int i = 0; i < 48 * 36; ++i) {
    depths.push_back(static_cast<float>(oracle.geometry(i % 48, i / 48).depth));
    ranges.push_back(static_cast<float>(oracle.geometry(i % 48, i / 48).range));
  }
  CHECK(graded(test, depth_file(48, depths)).pass);
  CHECK(graded(test, depth_file(48, ranges)).diagnosis.at(0).mistakes ==
        std::vector{MistakeId::depth_along_ray});
  test.submission = "out.png";
  CHECK(graded(test, depth_file(48, depths)).message.contains("it holds depths"));
}

TEST_CASE("an expected image allows the diagnoses that need no scene") {
  const Result result = graded({.name = "", .answer = image_file(drawn_with({}))},
                               drawn_with({"flipped_vertically", "swapped_red_blue"}));
  CHECK(result.diagnosis.at(0).mistakes ==
        std::vector{MistakeId::flipped_vertically, MistakeId::swapped_red_blue});
}

TEST_CASE("a check lists the mistakes that a scene cannot show") {
  const Test test{.name = "", .answer = job_in(balls)};
  const Coverage coverage = Reference::of(test, Control())->check(Control());
  using enum MistakeId;
  for (const MistakeId id : {no_shadows, no_reflection, no_ambient, flipped_horizontally}) {
    CHECK(std::ranges::count(coverage.caught, id) == 1);
  }
  for (const MistakeId id : {no_specular, inverted_ior, no_attenuation, shadow_past_light}) {
    CHECK(std::ranges::count(coverage.missed, id) == 1);
  }
  CHECK(coverage.caught.size() + coverage.missed.size() ==
        classroom::mistakes_of(Renderer::raytrace).size());
}

TEST_CASE("a reference is drawn once, however many students there are") {
  const Control control;
  control.expect_pixels(std::uint64_t{1000} * 48 * 36);
  const Grader grader({{.name = "", .answer = job_in(balls)}}, control);
  const File file = File::owning("out", drawn_with({}));
  const auto passes = [&] {
    return grader.grade([&](const Test&) { return HandedIn{file}; }, {}, control).front().pass;
  };
  REQUIRE(passes());
  const double after_one = control.progress();
  CHECK(after_one > 0);
  for (int student = 1; student < 30; ++student) CHECK(passes());
  CHECK(control.progress() == after_one);
}

TEST_CASE("a suite's mistakes are all pointed out") {
  const auto pointers = [](std::string_view json) {
    std::vector<std::string> found;
    try {
      read_suite(json, {}, {}, {}, Control());
    } catch (const InputError& error) {
      for (const Mistake& mistake : error.mistakes()) found.push_back(mistake.pointer);
    }
    return found;
  };
  CHECK(pointers("[]") == std::vector<std::string>{""});
  CHECK(pointers(R"([{"name": "a", "submission": "../a.png", "points": -1, "raduis": 1}])") ==
        std::vector<std::string>{"/0", "/0/submission", "/0/points", "/0/raduis"});
}

TEST_CASE("two references that fail the same pixels give a student the same report") {
  const auto report = [](int secret, Format format, bool show_reference) {
    const Test test{.name = "t", .answer = image_file(pgm_file(2, {0, secret, 90, 300 - secret}))};
    const Result result =
        graded(test, pgm_file(2, {0, 1, 90, 2}), showing_for(format, show_reference));
    return write_report(format, {&result, 1}, false);
  };
  const Format format =
      GENERATE(Format::text, Format::gradescope, Format::prairielearn, Format::junit, Format::html);
  CHECK(report(100, format, false) == report(170, format, false));
  if (format == Format::text || format == Format::junit) return;
  CHECK(report(100, format, true) != report(170, format, true));
}

TEST_CASE("a report's pictures are the submission and a one-bit map") {
  const Result result = graded({.name = "", .answer = image_file(pgm_file(3, {0, 50, 200}))},
                               pgm_file(3, {0, 9, 9}), showing_for(Format::prairielearn, false));
  const Json report = Json::parse(write_report(Format::prairielearn, {&result, 1}, true));
  CHECK(report["score"] == 0);
  const Json& images = report["tests"][0]["images"];
  REQUIRE(images.size() == 2);
  const auto shows = [&](int index, const std::vector<int>& levels) {
    const std::string png =
        importer::decode_data_uri(images[index]["url"].get<std::string>(), {File()});
    return compare_bytes(pgm_file(3, levels), png, {.tolerance = 0}).pass;
  };
  CHECK(shows(0, {0, 9, 9}));
  CHECK(shows(1, {0, 255, 255}));
}

TEST_CASE("names stay text in every format") {
  const std::string name = "<script>alert(\"&\")</script>\x1B[2J\xFF";
  const Test test{.name = name, .answer = image_file(pgm_file(1, {0}))};
  const Result result =
      Reference::of(test, Control())->grade({File::owning(name, "junk")}, {}, Control());
  REQUIRE(result.message.contains("script"));
  const auto report = [&](Format format) { return write_report(format, {&result, 1}, true); };
  const std::string escaped = "&lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt;?[2J\uFFFD";

  CHECK_FALSE(report(Format::text).contains("\x1B"));
  CHECK_FALSE(report(Format::json).contains("<"));
  CHECK(Json::parse(report(Format::json))["tests"][0]["name"].get<std::string>().starts_with(
      "<script>"));
  for (const Format format : {Format::html, Format::junit}) {
    CHECK(report(format).contains(escaped));
    CHECK_FALSE(report(format).contains("<script"));
  }
  for (const Format format : {Format::gradescope, Format::prairielearn}) {
    const Json parsed = Json::parse(report(format));
    CHECK(parsed["tests"][0]["name"] == escaped);
    CHECK_FALSE(parsed.dump().contains("<script"));
  }
}

}  // namespace
}  // namespace lambert::grading
