// The commands and the example autograders, from outside.

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/grading/files.h"
#include "tests/server/support/program.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/waiting.h"

namespace lambert::grading {
namespace {

using testing::Program;
using testing::TempFolder;

/// The flag scene's picture: 32×16, with one half white.
std::string flag_picture(bool mirrored = false) {
  std::vector<int> levels(512);
  for (int i = 0; i < 512; ++i) levels[i] = (i % 32 < 16) != mirrored ? 255 : 0;
  return pgm_file(32, levels);
}

struct Course : TempFolder {
  Course() {
    write("flag.json", testing::flag_scene(0xFFFFFF));
    write("right.pgm", flag_picture());
    write("wrong.pgm", flag_picture(true));
    write("suite.json", R"([
      {"name": "by scene", "scene": "flag.json", "submission": "out/a.pgm", "points": 3},
      {"name": "by picture", "expected": "right.pgm", "submission": "b.pgm", "tolerance": 0},
      {"name": "inline", "submission": "b.pgm", "scene": )" +
                            read("flag.json") + "}]");
  }

  Json run(const std::vector<std::string>& arguments, int exit_code) const {
    Program program({.arguments = arguments, .folder = path()});
    const int ended = program.wait();
    INFO(program.errors());
    REQUIRE(ended == exit_code);
    return exit_code == 2 ? Json(program.errors()) : Json::parse(program.output());
  }
};

TEST_CASE("the commands answer in JSON, with exit codes") {
  const Course course;
  CHECK(course.run({"compare", "right.pgm", "right.pgm"}, 0)["psnr"].is_null());
  CHECK(course.run({"compare", "right.pgm", "wrong.pgm", "--diff", "d.png"}, 1)["bad_pixels"] ==
        512);
  CHECK(testing::decode_png(course.read("d.png")).at(0, 0) == 0xFF0000);
  course.run({"compare", "right.pgm", "wrong.pgm", "--max-bad-pixels", "512"}, 0);
  course.run({"compare", "right.pgm", "none.pgm"}, 2);
  course.run({"compare", "right.pgm", "wrong.pgm", "--diff", "right.pgm"}, 2);

  CHECK(course.run({"grade", "flag.json", "right.pgm"}, 0)["score"] == 1);
  CHECK(course.run({"grade", "flag.json", "wrong.pgm"}, 1)["diagnosis"][0]["mistakes"] ==
        Json{"flipped_horizontally"});
  CHECK(course.run({"grade", "suite.json", "--check"}, 0)["missed"].dump().contains(
      "flipped_vertically"));
  course.run({"grade", "none.json", "right.pgm"}, 2);
  course.run({"grade", "suite.json", "right.pgm"}, 2);

  CHECK(course.run({"explain", "flag.json", "3", "4", "--json"}, 0)["depth"] == 2);
  course.run({"explain", "flag.json", "32", "4"}, 2);
}

TEST_CASE("a scene with several mistakes is named by its test") {
  const Course course;
  course.write("flag.json", R"({"width": 0, "height": 0, "objects": []})");
  const std::string errors = course.run({"grade", "suite.json", "--check"}, 2);
  CHECK(errors.contains(R"(test "by scene": /width)"));
  CHECK(errors.contains("/height"));
}

TEST_CASE("interrupted grading leaves no reports behind") {
  const Course course;
  // Diagnosing these takes long enough for the signal to come first.
  for (int student = 1; student < 2000; ++student) {
    course.write("class/" + std::to_string(student) + ".pgm", flag_picture(true));
  }
  Program program({.arguments = {"grade", "flag.json", "--class", "class", "--out-dir", "out"},
                   .folder = course.path()});
  const auto has_reports = [&] { return ::access((course / "out").c_str(), F_OK) == 0; };
  REQUIRE(testing::eventually(has_reports));
  program.signal(SIGINT);
  CHECK(program.wait() == 128 + SIGINT);
  CHECK(!has_reports());
}

TEST_CASE("a class is graded in one run, and only plain files score") {
  const Course course;
  course.write("class/ada/out/a.pgm", flag_picture());
  course.write("class/ada/b.pgm", flag_picture());
  course.write("class/bob/out/a.pgm", "P5");
  course.write("class/cy/keep", "");
  REQUIRE(::symlink("../../right.pgm", (course / "class/bob/b.pgm").c_str()) == 0);
  REQUIRE(::symlink("../ada/out", (course / "class/cy/out").c_str()) == 0);
  REQUIRE(::mkfifo((course / "class/cy/b.pgm").c_str(), 0600) == 0);

  const Json students = course.run(
      {"grade", "suite.json", "--class", "class", "--out-dir", "reports", "--format", "html"},
      1)["students"];
  const auto message = [&](int student, int test) {
    return students[student]["tests"][test]["message"].get<std::string>();
  };
  CHECK(students[0]["score"] == 5);
  CHECK(students[1]["score"] == 0);
  CHECK(students[2]["score"] == 0);
  CHECK(message(1, 0).contains("no PNG"));
  CHECK(message(1, 1).contains("symbolic link"));
  CHECK(message(2, 0).contains("symbolic link"));
  CHECK(message(2, 1).contains("not a plain file"));
  CHECK(course.read("reports/ada.html").contains("Score: 5 of 5"));
  CHECK(course.run({"grade", "flag.json", "gone.png"}, 1)["message"] == "gone.png is missing.");
  course.run({"grade", "flag.json", "class/bob/b.pgm"}, 1);
}

/// Packs the example for a platform, and runs its entry point on a student's source.
Json autograde(const std::string& platform, const std::function<std::string(std::string)>& source) {
  const TempFolder root;
  REQUIRE(::chmod(root.path().c_str(), 0755) == 0);
  const bool gradescope = platform == "gradescope";
  const std::string teachers = root / (gradescope ? "source" : "tests");
  root.write(gradescope ? "submission/tracer.cpp" : "student/tracer.cpp", source(teachers));
  const std::string script = LAMBERT_SOURCE_DIR "/examples/grading/package " + platform +
                             " \"$0\" " +
                             (gradescope ? "source && source/run_autograder"
                                         : "question && mv question/tests . && tests/run");
  Program run({.arguments = {},
               .variables = {"GRADER_ROOT=" + root.path()},
               .folder = root.path(),
               .wrapper = {"sh", "-c", script}});
  const int exit_code = run.wait();
  INFO(run.errors());
  REQUIRE(exit_code == 0);
  return Json::parse(root.read("results/results.json"));
}

auto example_submission(const std::string& name) {
  return [name](const std::string& /*teachers*/) {
    std::ifstream file(LAMBERT_SOURCE_DIR "/examples/grading/submissions/" + name + "/tracer.cpp");
    return std::string(std::istreambuf_iterator(file), {});
  };
}

TEST_CASE("the example autograders grade, and keep their files from the student") {
  if (::geteuid() != 0) {
    WARN("skipped: only root can run a program as another user");
    return;
  }
  CHECK(autograde("gradescope", example_submission("right"))["score"] == 10);
  const Json unfinished = autograde("prairielearn", example_submission("wrong"));
  CHECK(unfinished["score"] == 0.2);
  CHECK(unfinished["tests"][1]["output"].get<std::string>().contains("Likely cause: no_shadows"));

  // Its picture is as wide as the number of files that it can open, of which one is its own.
  const Json curious = autograde("gradescope", [](const std::string& teachers) {
    std::string count = R"cpp(!!fopen("starter.h", "r"))cpp";
    for (const char* name : {"/lambert", "/suite.json", "/shadows.test"}) {
      count += " + !!fopen(\"" + teachers + name + R"(", "r"))";
    }
    return "#include <stdio.h>\nint main() { printf(\"P3 %d 1 255\", " + count + "); }";
  });
  CHECK(curious["tests"][0]["output"].get<std::string>().contains("The size is 1×1"));
}

}  // namespace
}  // namespace lambert::grading
