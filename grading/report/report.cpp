#include "grading/report/report.h"

#include <cmath>

#include "api/import/base/data_uri.h"
#include "api/wording.h"
#include "grading/report/formats.h"

namespace lambert::grading {

std::optional<Format> format_named(std::string_view word) {
  for (std::size_t i = 0; i < format_names.size(); ++i) {
    if (equal_ignoring_case(word, format_names[i])) return static_cast<Format>(i);
  }
  return {};
}

std::string_view media_type_of(Format format) {
  if (format == Format::text) return "text/plain; charset=utf-8";
  if (format == Format::html) return "text/html; charset=utf-8";
  return format == Format::junit ? "application/xml" : "application/json";
}

std::string_view extension_of(Format format) {
  if (format == Format::text) return ".txt";
  if (format == Format::html) return ".html";
  return format == Format::junit ? ".xml" : ".json";
}

Showing showing_for(Format format, bool show_reference) {
  if (format == Format::text || format == Format::junit) return Showing::nothing;
  if (show_reference) return Showing::reference;
  return format == Format::json ? Showing::nothing : Showing::own_work;
}

std::string write_report(Format format, std::span<const Result> results, bool is_suite) {
  switch (format) {
    case Format::text:
      return text_report(results);
    case Format::gradescope:
      return gradescope_report(results);
    case Format::prairielearn:
      return prairielearn_report(results);
    case Format::junit:
      return junit_report(results);
    case Format::html:
      return html_report(results);
    default:
      return json_report(results, is_suite);
  }
}

std::string write_comparison(const Comparison& comparison, std::string_view differences,
                             bool json) {
  return json ? comparison_json(comparison, differences) : comparison_text(comparison);
}

std::string write_coverage(std::span<const Coverage> coverages, bool json) {
  return json ? coverage_json(coverages) : coverage_text(coverages);
}

std::string write_class(std::span<const Student> students, bool json) {
  return json ? class_json(students) : class_text(students);
}

Totals::Totals(std::span<const Result> results) {
  for (const Result& result : results) {
    score += result.score();
    points += result.points;
    failures += result.pass ? 0 : 1;
  }
}

std::string Totals::text() const { return number_text(score) + " of " + number_text(points); }

std::vector<std::string> advice(const Result& result) {
  std::vector<std::string> lines;
  for (const Diagnosis& diagnosis : result.diagnosis) {
    std::string line = lines.empty() ? "Likely cause" : "Or";
    for (const MistakeId id : diagnosis.mistakes) {
      line.append(id == diagnosis.mistakes.front() ? ": " : " and ").append(about(id).name);
    }
    lines.push_back(line + " (explains " + number_text(std::floor(100 * diagnosis.explains)) +
                    "% of the wrong pixels). " + diagnosis.hint());
  }
  return lines;
}

std::vector<MistakeId> missed_by_all(std::span<const Coverage> coverages) {
  std::vector<MistakeId> missed;
  for (const KnownMistake& mistake : known_mistakes()) {
    const auto is_in = [&](std::vector<MistakeId> Coverage::* list) {
      return std::ranges::any_of(coverages, [&](const Coverage& coverage) {
        return std::ranges::contains(coverage.*list, mistake.id);
      });
    };
    if (is_in(&Coverage::missed) && !is_in(&Coverage::caught)) missed.push_back(mistake.id);
  }
  return missed;
}

std::string png_uri(std::string_view png) { return importer::encode_data_uri("image/png", png); }

}  // namespace lambert::grading
