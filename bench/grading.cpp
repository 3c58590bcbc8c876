// Comparing against ImageMagick, and what a grade, a class and an explanation cost in renders.

#include "api/output/png.h"
#include "bench/frames/scenes.h"
#include "bench/harness/meshes.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "grading/explain/explain.h"
#include "grading/suite.h"
#include "renderer/render.h"
#include "tests/server/support/program.h"

namespace lambert::bench {
namespace {

using grading::Grader;
using grading::MistakeId;
using grading::Result;
using Change = std::function<void(Scene&)>;

std::string png_of(Scene scene, const Change& change = {}) {
  if (change) change(scene);
  const Frame frame = render(scene);
  return encode_png({frame.color.data(), frame.width, frame.height}, Control());
}

void lose_ambient(Scene& scene) { scene.ambient = Color(0); }

void compare_programs(Selection& rows) {
  Table table("Comparing two 1080p PNGs, as whole commands",
              {"row", "ImageMagick (ms)", "Lambert (ms)", "as fast"});
  for (const bool with_picture : {false, true}) {
    const std::string row = with_picture ? "compare-with-picture" : "compare-verdict";
    if (!rows.wants(row)) continue;
    const testing::TempFolder folder;
    const Scene scene = mesh_on_floor(knot_mesh(70'000));
    folder.write("a.png", png_of(scene));
    folder.write("b.png", png_of(scene, [](Scene& s) { s.shading = Shading::gouraud; }));

    const std::string magick = "exec compare -precision 10 -metric AE a.png b.png ";
    const testing::Launch theirs{
        .arguments = {},
        .folder = folder.path(),
        .wrapper = {"sh", "-c", magick + (with_picture ? "d.png" : "null:")}};
    testing::Launch ours{{"compare", "a.png", "b.png", "--tolerance", "0"}};
    ours.folder = folder.path();
    if (with_picture) ours.arguments.insert(ours.arguments.end(), {"--diff", "d.png"});
    std::string answer;
    const auto time = [&](const testing::Launch& launch) {
      return best_ms([&] {
        testing::Program program(launch);
        program.wait();
        answer = program.errors() + program.output();
      });
    };
    const double their_ms = time(theirs);
    const std::string count = "\"bad_pixels\": " + answer + ',';
    const double our_ms = time(ours);
    if (!check(answer.contains(count), row + ": the counts agree")) continue;
    table.add({row, figure(their_ms), figure(our_ms), ratio(their_ms, our_ms)});
  }
}

Scene small(Scene scene, Renderer renderer) {
  scene.renderer = renderer;
  scene.width = 640;
  scene.height = 480;
  return scene;
}

Grader grader_of(const Scene& scene, const Control& control) {
  return {{{.name = "scene", .answer = Job{.scene = scene}}}, control};
}

Result grade(const Grader& grader, const File& file, const Control& control) {
  return grader.grade([&](auto&) { return grading::HandedIn{file}; }, {}, control).front();
}

/// Each grade starts from the scene and the student's PNG, and each render from the scene.
void grade_in_renders(Selection& rows) {
  Table table("A failing 640×480 grade with its diagnosis",
              {"row", "frame (ms)", "render to PNG (ms)", "grade (ms)", "in frames", "in renders"});
  const auto offer = [&](const std::string& name, const std::function<Scene()>& make) {
    const auto add = [&](const std::string& row, const Change& change,
                         const std::vector<MistakeId>& truth) {
      if (!rows.wants(row)) return;
      const Scene scene = make();
      const File file = File::owning("out.png", png_of(scene, change));
      const double frame_ms = best_ms([&] { render(scene); }, {3, 150});
      const double render_ms = best_ms([&] { png_of(scene); }, {3, 150});
      Result result;
      const Control control;
      const double grade_ms =
          best_ms([&] { result = grade(grader_of(scene, control), file, control); }, {3, 300});
      const auto named =
          result.diagnosis.empty() ? std::vector<MistakeId>() : result.diagnosis.front().mistakes;
      std::string what = row + ": the diagnosis is right; it is";
      for (const MistakeId id : named) what.append(" ").append(about(id).name);
      if (!check(!result.pass && named == truth, what)) return;
      table.add({row, figure(frame_ms), figure(render_ms), figure(grade_ms),
                 figure(grade_ms / frame_ms), figure(grade_ms / render_ms)});
    };
    add(name + "-single", lose_ambient, {MistakeId::no_ambient});
    const auto pair = [](Scene& scene) {
      lose_ambient(scene);
      scene.conventions.gamma = Gamma::srgb;
    };
    add(name + "-pair", pair, {MistakeId::wrong_gamma, MistakeId::no_ambient});
    add(name + "-unknown", [](Scene& scene) { scene.ambient += 0.2F; }, {});
  };
  const auto knot = [](std::size_t triangles) { return mesh_on_floor(knot_mesh(triangles)); };
  offer("zbuffer-500", [&] { return small(knot(500), Renderer::zbuffer); });
  offer("zbuffer-70k", [&] { return small(knot(70'000), Renderer::zbuffer); });
  offer("raytrace-500", [&] { return small(knot(500), Renderer::raytrace); });
  offer("mirrors-70k", [] { return small(mirror_knot(), Renderer::raytrace); });
}

void grade_a_class(Selection& rows) {
  if (!rows.wants("class")) return;
  const Scene scene = small(mirror_knot(), Renderer::raytrace);
  const File file = File::owning("out.png", png_of(scene));
  constexpr std::uint64_t students = 300;
  // Every render reports its pixels, so the progress counts the renders.
  const Control control;
  control.expect_pixels(students * scene.width * scene.height);
  std::atomic<std::uint64_t> passed = 0;
  const double total_ms = time_ms([&] {
    const Grader grader = grader_of(scene, control);
    parallel_tasks(students, control,
                   [&](std::size_t) { passed += grade(grader, file, control).pass ? 1 : 0; });
  });
  if (!check(passed == students, "class: every student passes")) return;
  Table("A class of 300 right 640×480 PNGs", {"row", "renders", "in all (ms)", "a student (ms)"})
      .add({"class", figure(control.progress() * students), figure(total_ms),
            figure(total_ms / students)});
}

void explain_in_frames(Selection& rows) {
  Table table("Explaining a pixel of 1080p", {"row", "frame (ms)", "explain (ms)"});
  for (const Renderer renderer : {Renderer::zbuffer, Renderer::raytrace}) {
    const std::string row = renderer == Renderer::zbuffer ? "explain-zbuffer" : "explain-raytrace";
    if (!rows.wants(row)) continue;
    Scene scene = mesh_on_floor(knot_mesh(5000));
    scene.renderer = renderer;
    Frame frame;
    Explanation pixel;
    const double frame_ms = best_ms([&] { frame = render(scene); });
    const double pixel_ms =
        best_ms([&] { pixel = grading::explain_pixel(scene, {960, 540}, Control()); });
    const auto bytes = std::span(frame.color).subspan(std::size_t{3} * (540 * 1920 + 960), 3);
    if (!check(std::ranges::equal(pixel.color, bytes), row + ": it is the frame's pixel")) continue;
    table.add({row, figure(frame_ms), figure(pixel_ms)});
  }
}

void run_grading(Selection& rows) {
  compare_programs(rows);
  grade_in_renders(rows);
  grade_a_class(rows);
  explain_in_frames(rows);
}

const Topic grading_topic("grading", "compare against ImageMagick, grade and explain", run_grading);

}  // namespace
}  // namespace lambert::bench
