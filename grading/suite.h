#pragma once

#include <functional>
#include <span>

#include "grading/reference.h"

namespace lambert::grading {

/// Where a suite finds the teacher's files. Each of these throws if it cannot.
struct SuiteFiles {
  std::function<File(const std::string& name)> open;
  std::function<Job(const std::string& name)> read_scene;
  std::function<Job(std::string json)> read_inline_scene;
};

/// Whether the text starts as a list does, which no scene does.
bool is_suite(std::string_view text);

/// Each test's options start from `defaults`. Throws InputError with every mistake in the list.
std::vector<Test> read_suite(std::string_view json, const CompareOptions& defaults,
                             const SuiteFiles& files, const Limits& limits, const Control& control);

/// Tests with their references, for any number of students, also at the same time.
class Grader {
 public:
  using Collect = std::function<HandedIn(const Test&)>;

  Grader(std::vector<Test> tests, const Control& control);

  std::vector<Result> grade(const Collect& collect, Showing showing, const Control& control) const;
  std::vector<Coverage> check(const Control& control) const;

 private:
  const std::vector<Test> tests_;
  std::vector<std::unique_ptr<const Reference>> references_;
};

/// The file `name` in `folder`, if it is a plain file of at most `max_bytes` and no part of `name`
/// is a symbolic link, which might lead to the answer.
HandedIn collect_file(const std::string& folder, const std::string& name, std::uint64_t max_bytes);

}  // namespace lambert::grading
