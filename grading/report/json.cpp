// For programs. Unlike the other formats, it has statistics of the reference.

#include <nlohmann/json.hpp>

#include "grading/report/escape.h"
#include "grading/report/formats.h"

namespace lambert::grading {
namespace {

Json names_of(const std::vector<MistakeId>& ids) {
  Json names = Json::array();
  for (const MistakeId id : ids) names.push_back(about(id).name);
  return names;
}

/// JSON has no infinity, so the PSNR of equal images comes out as null.
Json json_of(const Comparison& comparison) {
  const Statistics measured = comparison.statistics.value_or(Statistics());
  const auto known = [&](Json value) { return comparison.statistics ? std::move(value) : Json(); };
  return {{"pass", comparison.pass},
          {"message", comparison.message},
          {"kind", comparison.kind == Kind::color ? "color" : "depth"},
          {"bad_pixels", comparison.bad_pixels},
          {"bad_fraction", comparison.bad_fraction},
          {"content_pixels", known(comparison.content_pixels)},
          {"allowed_bad_pixels", known(comparison.allowed_bad_pixels)},
          {"max_error", known(measured.max_error)},
          {"mean_error", known(measured.mean_error)},
          {"rmse", known(measured.rmse)},
          {"psnr", known(measured.psnr)},
          {"ssim", known(measured.ssim)},
          {"worst", known({{"x", measured.worst_x}, {"y", measured.worst_y}})}};
}

Json json_of(const Result& result) {
  Json test{{"name", result.name},
            {"pass", result.pass},
            {"score", result.score()},
            {"max_score", result.points},
            {"message", result.message}};
  if (result.comparison) test.update(json_of(*result.comparison));
  test["diagnosis"] = Json::array();
  for (const Diagnosis& diagnosis : result.diagnosis) {
    test["diagnosis"].push_back({{"mistakes", names_of(diagnosis.mistakes)},
                                 {"explains", diagnosis.explains},
                                 {"hint", diagnosis.hint()}});
  }
  for (const Figure& figure : result.figures) {
    test["images"].push_back({{"label", figure.label}, {"url", png_uri(figure.png)}});
  }
  return test;
}

Json json_of(std::span<const Result> results) {
  const Totals totals(results);
  Json suite{{"pass", totals.failures == 0}, {"score", totals.score}, {"max_score", totals.points}};
  for (const Result& result : results) suite["tests"].push_back(json_of(result));
  return suite;
}

}  // namespace

std::string json_report(std::span<const Result> results, bool is_suite) {
  return json_text(is_suite ? json_of(results) : json_of(results.front()));
}

std::string comparison_json(const Comparison& comparison, std::string_view differences) {
  Json answer = json_of(comparison);
  if (!differences.empty()) {
    const std::string uri = png_uri(differences);
    answer["diff"] = uri.substr(uri.find(',') + 1);
  }
  return json_text(answer);
}

std::string coverage_json(std::span<const Coverage> coverages) {
  std::vector<MistakeId> caught;
  Json tests = Json::array();
  for (const Coverage& test : coverages) {
    caught.insert(caught.end(), test.caught.begin(), test.caught.end());
    tests.push_back({{"name", test.name},
                     {"caught", names_of(test.caught)},
                     {"missed", names_of(test.missed)}});
  }
  std::ranges::sort(caught);
  caught.erase(std::ranges::unique(caught).begin(), caught.end());
  return json_text({{"caught", names_of(caught)},
                    {"missed", names_of(missed_by_all(coverages))},
                    {"tests", std::move(tests)}});
}

std::string class_json(std::span<const Student> students) {
  Json list = Json::array();
  for (const Student& student : students) {
    list.push_back({{"name", student.name}});
    list.back().update(json_of(student.results));
  }
  return json_text({{"students", std::move(list)}});
}

}  // namespace lambert::grading
