#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "grading/test.h"

namespace lambert::grading {

enum class Format { json, text, gradescope, prairielearn, junit, html };
/// In the same order.
inline constexpr std::array<std::string_view, 6> format_names{"json",         "text",  "gradescope",
                                                              "prairielearn", "junit", "html"};

std::optional<Format> format_named(std::string_view word);
std::string_view media_type_of(Format format);
/// With its dot.
std::string_view extension_of(Format format);
/// The pictures that a report needs its results to hold.
Showing showing_for(Format format, bool show_reference);

/// One student's report. In JSON, a suite's results are a list, and a lone test's stands alone.
std::string write_report(Format format, std::span<const Result> results, bool is_suite);

/// In JSON, or else as text. `differences` is a PNG, or empty.
std::string write_comparison(const Comparison& comparison, std::string_view differences, bool json);
std::string write_coverage(std::span<const Coverage> coverages, bool json);

struct Student {
  std::string name;
  std::vector<Result> results;
};
std::string write_class(std::span<const Student> students, bool json);

}  // namespace lambert::grading
