#include "grading/suite.h"

#include <nlohmann/json.hpp>

#include "api/import/base/words.h"
#include "api/json/document.h"
#include "api/json/fields.h"
#include "api/wording.h"

namespace lambert::grading {
namespace {

constexpr std::size_t most_tests = 1000;
constexpr auto visibilities =
    allowed::words("visible", "hidden", "after_due_date", "after_published");

/// A test as the list has it, before its files are opened.
struct Entry {
  Test test;
  std::string scene{};
  bool has_inline_scene = false;
  std::string expected{};
  std::string mask{};
};

std::string text_of(const Value& value) {
  std::string_view text;
  if (value.read(text) && text.empty()) value.fail("it is empty");
  return std::string(text);
}

bool stays_in_its_folder(const std::string& name) {
  return !name.starts_with('/') && !('/' + name + '/').contains("/../");
}

Entry read_entry(const Value& item, const CompareOptions& defaults) {
  Fields fields(item);
  Entry entry{
      .test = {.name = text_of(fields.required("name")), .answer = {}, .options = defaults}};
  Test& test = entry.test;

  const Value scene = fields["scene"];
  const Value expected = fields["expected"];
  exclude(scene, {&expected});
  if (!scene && !expected) item.fail(R"(a test needs "scene" or "expected")");
  entry.has_inline_scene = scene.type() == Value::Type::object;
  if (!entry.has_inline_scene) entry.scene = text_of(scene);
  entry.expected = text_of(expected);
  entry.mask = text_of(fields["mask"]);

  const Value submission = fields.required("submission");
  test.submission = text_of(submission);
  if (!stays_in_its_folder(test.submission)) {
    submission.fail("it must be a path within the student's folder");
  }
  fields["points"].read(test.points, allowed::not_negative);
  fields["view"].read(test.view, allowed::from_zero);
  if (const auto word = fields["visibility"].index_in(visibilities)) {
    test.visibility = visibilities.at(*word);
  }

  // They may stand together, as in a request, or among the test's own keys.
  const Value given = fields["options"];
  Fields options(given);
  test.options.read(options);
  options.finish();
  test.options.read(fields);
  fields.finish();
  return entry;
}

std::vector<Entry> read_entries(std::string_view json, const CompareOptions& defaults,
                                const Limits& limits, const Control& control) {
  const Document document(json, 0, limits.nesting, control);
  Mistakes mistakes;
  const Value list = document.root(mistakes);
  std::vector<Entry> entries;
  if (list.expect(Value::Type::list, "a list of tests")) {
    refuse_over("", list.size(), most_tests, "tests");
    if (list.size() == 0) list.fail("a suite needs at least one test");
    list.for_each_item([&](const Value& item) { entries.push_back(read_entry(item, defaults)); });
  }
  mistakes.throw_if_any();
  return entries;
}

/// Does `work`, and names the test in any error of the teacher's.
void for_test(const Test& test, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError(error.kind(), "test " + in_quotes(test.name) + ": " + error.what(),
                     error.mistakes());
  }
}

}  // namespace

bool is_suite(std::string_view text) {
  return importer::trimmed(importer::without_byte_order_mark(text)).starts_with('[');
}

std::vector<Test> read_suite(std::string_view json, const CompareOptions& defaults,
                             const SuiteFiles& files, const Limits& limits,
                             const Control& control) {
  std::vector<Entry> entries = read_entries(json, defaults, limits, control);
  const bool any_inline = std::ranges::any_of(entries, &Entry::has_inline_scene);
  const auto list = any_inline ? nlohmann::ordered_json::parse(json) : nlohmann::ordered_json();

  std::vector<Test> tests;
  for (Entry& entry : entries) {
    Test& test = entry.test;
    for_test(test, [&] {
      if (!entry.mask.empty()) test.mask.emplace(files.open(entry.mask));
      if (entry.has_inline_scene) {
        test.answer = files.read_inline_scene(list.at(tests.size()).at("scene").dump());
      } else if (!entry.scene.empty()) {
        test.answer = files.read_scene(entry.scene);
      } else {
        test.answer.emplace<ImageFile>(files.open(entry.expected)).check_limit(limits.pixels);
      }
    });
    tests.push_back(std::move(test));
  }
  return tests;
}

Grader::Grader(std::vector<Test> tests, const Control& control) : tests_(std::move(tests)) {
  for (const Test& test : tests_) {
    for_test(test, [&] { references_.push_back(Reference::of(test, control)); });
  }
}

std::vector<Result> Grader::grade(const Collect& collect, Showing showing,
                                  const Control& control) const {
  std::vector<Result> results(tests_.size());
  parallel_tasks(tests_.size(), control, [&](std::size_t i) {
    results[i] = references_[i]->grade(collect(tests_[i]), showing, control);
  });
  return results;
}

std::vector<Coverage> Grader::check(const Control& control) const {
  std::vector<Coverage> coverages;
  coverages.reserve(references_.size());
  for (const auto& reference : references_) coverages.push_back(reference->check(control));
  return coverages;
}

}  // namespace lambert::grading
