#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "api/job.h"
#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

std::string text_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::filesystem::path examples_folder() { return LAMBERT_SOURCE_DIR "/examples"; }

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(examples_folder())) {
    if (entry.path().extension() == ".json") names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Job small_job(const std::string& name, const std::vector<Override>& overrides = {}) {
  const std::string json = text_of(examples_folder() / name);
  Job job = read_job({.bytes = json, .overrides = overrides}, Control());
  job.scene.width /= 4;
  job.scene.height /= 4;
  return job;
}

TEST_CASE("Each example is listed, and makes its files without a warning") {
  const std::string name = GENERATE(from_range(example_names()));
  CAPTURE(name);
  CHECK(text_of(examples_folder() / "README.md").contains(name));

  const Job job = small_job(name);
  std::vector<std::string> made;
  Control control;
  const Report report =
      run_job(job, control, [&](const std::string& file, const std::string& bytes) {
        if (!bytes.empty()) made.push_back(file);
      });
  CHECK(made == file_names(job));
  CAPTURE(report.warnings);
  CHECK(report.warnings.empty());

  for (const char* renderer : {"zbuffer", "raytrace"}) {
    const Frame frame = render(small_job(name, {{"renderer", renderer}}).scene);
    CHECK(std::cmp_greater(frame.covered_pixels, frame.width * frame.height / 10));
    CHECK(std::set(frame.color.begin(), frame.color.end()).size() > 100);
  }
}

TEST_CASE("Each change that the examples' README suggests shows in the picture") {
  using Change = std::pair<std::string, Override>;
  const Change change = GENERATE(
      Change{"aliasing.json", {"antialias", "8"}}, Change{"culling.json", {"depth_test", "true"}},
      Change{"culling.json", {"cull", "none"}}, Change{"hello.json", {"renderer", "zbuffer"}},
      Change{"mirrors-and-glass.json", {"max_bounces", "1"}});
  CAPTURE(change.first, change.second.key);
  const Picture before{render(small_job(change.first).scene)};
  const Picture after{render(small_job(change.first, {change.second}).scene)};
  CHECK(differing_pixels(before, after, 10) > 200);
}

}  // namespace
}  // namespace lambert::pictures
