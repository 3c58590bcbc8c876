#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grading/report/report.h"

// The writers behind report.h, and what they share.

namespace lambert::grading {

using Json = nlohmann::ordered_json;

std::string json_report(std::span<const Result> results, bool is_suite);
std::string text_report(std::span<const Result> results);
std::string gradescope_report(std::span<const Result> results);
std::string prairielearn_report(std::span<const Result> results);
std::string junit_report(std::span<const Result> results);
std::string html_report(std::span<const Result> results);

std::string comparison_json(const Comparison& comparison, std::string_view differences);
std::string comparison_text(const Comparison& comparison);
std::string coverage_json(std::span<const Coverage> coverages);
std::string coverage_text(std::span<const Coverage> coverages);
std::string class_json(std::span<const Student> students);
std::string class_text(std::span<const Student> students);

struct Totals {
  double score = 0;
  double points = 0;
  int failures = 0;

  explicit Totals(std::span<const Result> results);
  /// Such as "7 of 10".
  std::string text() const;
};

/// A sentence or two for each diagnosis, with its hint.
std::vector<std::string> advice(const Result& result);
/// The message, the advice and the pictures.
std::string html_details(const Result& result);
/// Those that no test catches.
std::vector<MistakeId> missed_by_all(std::span<const Coverage> coverages);
std::string png_uri(std::string_view png);

}  // namespace lambert::grading
