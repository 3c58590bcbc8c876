#include <atomic>
#include <filesystem>
#include <mutex>

#include "cli/command.h"
#include "cli/compare_flags.h"
#include "cli/input_file.h"
#include "cli/limit_flags.h"
#include "cli/output_files.h"
#include "cli/scene_file.h"
#include "cli/terminal.h"
#include "grading/report/report.h"
#include "grading/suite.h"

namespace lambert::cli {
namespace {

using grading::Format;
using grading::Grader;
using grading::HandedIn;
using grading::Test;

/// In order, without hidden ones. With a suite they are folders, and with a scene files.
std::vector<std::string> list_students(const std::string& folder, bool as_folders) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    std::error_code unreadable;
    if (!name.starts_with('.') && entry.is_directory(unreadable) == as_folders)
      names.push_back(name);
  }
  if (error) throw UsageError("cannot read " + folder + ": " + error.message());
  if (names.empty()) throw UsageError(folder + " holds no " + (as_folders ? "folders" : "files"));
  std::ranges::sort(names);
  return names;
}

bool all_pass(const std::vector<grading::Result>& results) {
  return std::ranges::all_of(results, &grading::Result::pass);
}

class Grade : public Command {
 public:
  void declare(Options& options) override {
    options.argument("SCENE", scene_.path, "A scene in any format, or a suite of tests");
    options.optional_argument("SUBMISSION", file_, "The student's picture or depths, for a scene");
    options.text("--submission", "DIR", folder_, "The student's folder, for a suite");
    options.text("--class", "DIR", class_,
                 "Grade each folder in there by a suite, or each file by a scene");
    options.flag("--check", check_, "Instead of grading, list the mistakes that would pass");
    options.choice("--format", {grading::format_names.begin(), grading::format_names.end()},
                   format_, "The report's; by default text on a terminal, and otherwise json");
    options.flag("--show-reference", show_reference_, "Put the answer key in the report");
    options.text("-o,--output", "FILE", output_, "Where the report goes");
    options.text("--out-dir", "DIR", reports_, "With --class: write each student's report there");
    flags_.declare(options);
    options.count("--view", 0, view_, "Which of the scene's cameras");
    keys_.declare_scene_keys(options);
    declare_limits(options, scene_.limits);
  }

  Exit run() override {
    check_usage();
    std::vector<Test> tests = read_tests();
    const std::vector<std::string> students =
        class_.empty() ? std::vector<std::string>(1) : list_students(class_, is_suite_);
    const auto submissions = static_cast<double>(tests.size() * students.size());

    const Interruption interruption(control_);
    OutputFiles files;
    Outcome outcome;
    {
      const ProgressBar bar([&] { return collected_ / submissions; });
      const Grader grader(std::move(tests), control_);
      if (check_) {
        outcome.report = write_coverage(grader.check(control_), format() == Format::json);
      } else {
        outcome = class_.empty() ? grade(grader) : grade_class(grader, students, files);
      }
    }
    files.write(output_, outcome.report);
    files.commit();
    return outcome.passed ? Exit::done : Exit::failed_comparison;
  }

 private:
  struct Outcome {
    std::string report;
    bool passed = true;
  };

  void check_usage() const {
    const std::array modes{!file_.empty(), !folder_.empty(), !class_.empty(), check_};
    if (std::ranges::count(modes, true) != 1) {
      throw UsageError("give one of SUBMISSION, --submission DIR, --class DIR and --check");
    }
    if (!reports_.empty() && class_.empty()) throw UsageError("--out-dir goes with --class");
    const bool has_one_report = !check_ && (class_.empty() || !reports_.empty());
    if (!has_one_report && format() != Format::json && format() != Format::text) {
      throw UsageError(check_ ? "--check prints json or text"
                              : "that format is for one student's report; add --out-dir");
    }
  }

  Format format() const {
    const bool for_a_person = output_ == "-" && reports_.empty() && output_is_terminal();
    return grading::format_named(format_).value_or(for_a_person ? Format::text : Format::json);
  }

  Job read_scene(const std::string& path) const {
    SceneFile scene = scene_;
    scene.path = path;
    Job job = scene.read(control_, keys_.given());
    print_warnings(job.warnings);
    return job;
  }

  std::vector<Test> read_tests() {
    const Limits& limits = scene_.limits;
    const grading::CompareOptions options = flags_.read(control_);
    // Standard input can be read only once, so it is a suite only where it must be.
    const bool may_be_suite = scene_.path != "-" || !folder_.empty();
    const File list = may_be_suite ? open_file(scene_.path, limits) : File();
    is_suite_ = !folder_.empty() || grading::is_suite(list.bytes);
    if (is_suite_ && !file_.empty()) {
      throw UsageError("a scene takes a SUBMISSION file, and a suite --submission DIR");
    }
    if (!is_suite_) {
      return {{.name = name_in(scene_.path),
               .answer = read_scene(scene_.path),
               .submission = name_in(file_),
               .view = view_,
               .options = options,
               .mask = flags_.read_mask(limits)}};
    }
    if (!flags_.mask.empty() || view_ != 0) {
      throw UsageError(R"(in a suite, each test has its own "mask" and "view")");
    }

    const std::string home = folder_of(scene_.path);
    const auto read_inline = [&](const std::string& json) {
      const InputFolder files(home);
      return read_job(
          {.bytes = json, .overrides = keys_.given(), .files = &files, .limits = limits}, control_);
    };
    return grading::read_suite(
        list.bytes, options,
        {[&](const std::string& name) { return open_file(path_from(home, name), limits); },
         [&](const std::string& name) { return read_scene(path_from(home, name)); }, read_inline},
        limits, control_);
  }

  HandedIn collect(const std::string& folder, const std::string& name) {
    ++collected_;
    remember_input(path_from(folder, name));
    return grading::collect_file(folder, name, scene_.limits.body_bytes);
  }

  Outcome grade(const Grader& grader) {
    const auto find = [&](const Test& test) {
      if (file_ == "-") return HandedIn{open_file(file_, scene_.limits)};
      return collect(is_suite_ ? folder_ : folder_of(file_), test.submission);
    };
    const auto results = grader.grade(find, showing_for(format(), show_reference_), control_);
    return {write_report(format(), results, is_suite_), all_pass(results)};
  }

  /// Each student's own report goes to `files`.
  Outcome grade_class(const Grader& grader, const std::vector<std::string>& names,
                      OutputFiles& files) {
    const Format style = format();
    const auto showing =
        reports_.empty() ? grading::Showing::nothing : showing_for(style, show_reference_);
    std::vector<grading::Student> students(names.size());
    std::mutex writing;
    parallel_tasks(names.size(), control_, [&](std::size_t i) {
      const auto find = [&](const Test& test) {
        return collect(class_, is_suite_ ? names[i] + '/' + test.submission : names[i]);
      };
      students[i] = {names[i], grader.grade(find, showing, control_)};
      if (reports_.empty()) return;
      const std::string report = write_report(style, students[i].results, is_suite_);
      for (grading::Result& result : students[i].results) result.figures = {};
      const std::scoped_lock lock(writing);
      files.write(reports_ + '/' + names[i] + std::string(grading::extension_of(style)), report);
    });
    const bool as_text =
        reports_.empty() ? style == Format::text : output_ == "-" && output_is_terminal();
    return {write_class(students, !as_text),
            std::ranges::all_of(students, all_pass, &grading::Student::results)};
  }

  SceneFile scene_;
  CompareFlags flags_;
  KeyFlags keys_;
  std::string file_;
  std::string folder_;
  std::string class_;
  std::string format_;
  std::string output_ = "-";
  std::string reports_;
  int view_ = 0;
  bool check_ = false;
  bool show_reference_ = false;

  bool is_suite_ = false;
  Control control_;
  std::atomic<int> collected_ = 0;
};

const Subcommand grade_subcommand("grade", "Grade a student's pictures, and name their mistakes",
                                  make_command<Grade>);

}  // namespace
}  // namespace lambert::cli
