#include <oneapi/tbb/task_arena.h>

#include "api/wording.h"
#include "grading/report/report.h"
#include "grading/suite.h"
#include "grading/view.h"
#include "server/routes/grading_form.h"
#include "server/routes/handlers.h"
#include "server/routes/parts_by_path.h"
#include "server/service.h"

namespace lambert::server {
namespace {

using grading::Format;
using grading::Test;
using FoundFiles = std::map<std::string, std::optional<File>>;

/// A failing grade costs about as much as this many renders.
constexpr double renders_per_grade = 10;

class GradeRequest {
 public:
  explicit GradeRequest(const Call& call)
      : call_(call),
        form_(call, {"scene", "suite", "submission", "mask"}),
        scene_(form_.take_file("scene")),
        suite_(form_.take_file("suite")),
        mask_(form_.take_file("mask")),
        submissions_(form_.take_files("submission")),
        teachers_files_(form_.take_other_files()),
        format_(take_format()),
        view_(grading::whole_number("view", form_.take_setting("view").value_or("0"))),
        show_reference_(form_.take_flag("show_reference")),
        check_(form_.take_flag("check")) {
    if (scene_.has_value() == suite_.has_value()) {
      throw Refusal(Fault::bad_request, "the form needs a part named scene, or one named suite");
    }
    if (scene_ && submissions_.size() > 1) {
      throw Refusal(Fault::bad_request, "a scene takes one submission; for several, send a suite");
    }
    if (suite_ && (mask_ || view_ != 0)) {
      throw Refusal(Fault::bad_request, R"(in a suite, each test has its own "mask" and "view")");
    }
    for (const char* key : {"renderer", "width", "height", "antialias", "shading"}) {
      if (auto value = form_.take_setting(key)) overrides_.push_back({key, std::move(*value)});
    }
  }

  Needs first_needs() const {
    const std::uint64_t list = suite_ ? 4 * bytes_to_read(SceneFormat::json, suite_->bytes) : 0;
    return {Lane::quick, form_.first_needs().memory + list};
  }

  HttpResponse answer(Slot& slot) const {
    const Control& control = slot.control();
    Needs needs = first_needs();
    std::vector<Test> tests = read_tests(slot, needs);
    std::uint64_t pixels = 0;
    for (const Test& test : tests) {
      pixels += test.pixel_count() * (1 + test.options.radius * test.options.radius);
      needs.memory += test.pixel_count() * grading::bytes_per_graded_pixel;
    }
    if (check_ || lane_for_pixels(4 * pixels) == Lane::slow) needs.lane = Lane::slow;
    slot.require(needs);

    const FoundFiles found = find_submissions(tests);
    const grading::Grader grader(std::move(tests), control);
    if (check_) {
      const Format style = format_ == Format::text ? Format::text : Format::json;
      return {.content_type = std::string(media_type_of(style)),
              .body = write_coverage(grader.check(control), style == Format::json)};
    }
    const auto results = grader.grade([&](const Test& test) { return collect(test, found); },
                                      showing_for(format_, show_reference_), control);
    return {.content_type = std::string(media_type_of(format_)),
            .body = write_report(format_, results, suite_.has_value())};
  }

 private:
  Format take_format() {
    const std::string word = form_.take_setting("format").value_or("json");
    if (const std::optional<Format> format = grading::format_named(word)) return *format;
    throw Refusal(Fault::bad_request, "format is the report's, and must be " +
                                          one_of(grading::format_names) + ", not " +
                                          in_quotes(word));
  }

  /// Adds to `needs` the scene's own, and those of its changed copy on each thread.
  Job read_scene(const File& file, Slot& slot, Needs& needs) const {
    Submission scene{
        scene_format_of_file(file.name).value_or(SceneFormat::json), overrides_, {file}};
    for (const File& other : teachers_files_) {
      if (other.name != file.name) scene.files.push_back(other);
    }
    slot.require({needs.lane, needs.memory + Pipeline::memory_to_read(scene)});
    Job job = call_.service.pipeline.read(scene, call_.customer(), slot).job;
    Job one_view = job;
    one_view.scene.cameras.resize(1);
    const Estimate cost = estimate(one_view);
    one_view.scene.width = one_view.scene.height = 1;
    needs.memory += (2 + tbb::this_task_arena::max_concurrency()) * estimate(one_view).peak_bytes;
    needs.lane = std::max(needs.lane, lane_for_work(cost.core_seconds * renders_per_grade));
    return job;
  }

  std::vector<Test> read_tests(Slot& slot, Needs& needs) const {
    const grading::CompareOptions options = form_.options(slot.control());
    if (suite_) {
      PartsByPath files(teachers_files_);
      const auto teachers_file = [&](const std::string& name) {
        if (const std::optional<File> file = files.find(name)) return *file;
        refuse(InputError::Kind::wrong, "", "the form has no file named " + in_quotes(name));
      };
      return grading::read_suite(
          suite_->bytes, options,
          {teachers_file,
           [&](const std::string& name) { return read_scene(teachers_file(name), slot, needs); },
           [&](std::string json) {
             return read_scene(padded_file("", std::move(json)), slot, needs);
           }},
          call_.limits, slot.control());
    }
    // The submission's name may be the student's choice, so it does not decide the test's kind.
    const File scene = scene_.value_or(File());
    Test test{.name = scene.name,
              .answer = read_scene(scene, slot, needs),
              .view = view_,
              .options = options};
    if (mask_) test.mask.emplace(*mask_);
    return {std::move(test)};
  }

  /// Throws unless each test's file can be told from the others'.
  FoundFiles find_submissions(const std::vector<Test>& tests) const {
    if (!suite_) return {};
    PartsByPath files(submissions_);
    FoundFiles found;
    for (const Test& test : tests) found[test.submission] = files.find(test.submission);
    return found;
  }

  grading::HandedIn collect(const Test& test, const FoundFiles& found) const {
    if (suite_) return {found.at(test.submission), test.submission + " is missing."};
    if (submissions_.empty()) return {.problem = "The submission is missing."};
    return {submissions_.front()};
  }

  const Call& call_;
  GradingForm form_;
  std::optional<File> scene_;
  std::optional<File> suite_;
  std::optional<File> mask_;
  std::vector<File> submissions_;
  std::vector<File> teachers_files_;
  Format format_;
  int view_;
  bool show_reference_;
  bool check_;
  std::vector<Override> overrides_;
};

}  // namespace

HttpResponse post_grade(const Call& call) {
  const GradeRequest request(call);
  HttpResponse response;
  call.run(request.first_needs(), [&](Slot& slot) { response = request.answer(slot); });
  call.service.pipeline.trim_cache();
  return response;
}

}  // namespace lambert::server
