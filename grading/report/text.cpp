// For a terminal.

#include "api/wording.h"
#include "grading/report/escape.h"
#include "grading/report/formats.h"

namespace lambert::grading {
namespace {

std::string verdict(bool pass) { return pass ? "PASS  " : "FAIL  "; }

std::string listed(const std::vector<MistakeId>& ids) {
  std::string names;
  for (const MistakeId id : ids) names.append(names.empty() ? "" : ", ").append(about(id).name);
  return names.empty() ? "nothing" : names;
}

}  // namespace

std::string text_report(std::span<const Result> results) {
  std::string text;
  for (const Result& result : results) {
    text += verdict(result.pass) + printable(result.name) + ": " + printable(result.message) + '\n';
    for (const std::string& line : advice(result)) text += "      " + line + '\n';
  }
  return text + "Score: " + Totals(results).text() + '\n';
}

std::string comparison_text(const Comparison& comparison) {
  std::string text = verdict(comparison.pass) + comparison.message + '\n';
  if (!comparison.statistics) return text;
  const Statistics& measured = *comparison.statistics;
  return text + "      Largest error " + number_text(measured.max_error) + ", worst pixel (" +
         std::to_string(measured.worst_x) + ", " + std::to_string(measured.worst_y) +
         "), mean error " + number_text(measured.mean_error) + "\n      RMSE " +
         number_text(measured.rmse) + ", PSNR " + number_text(measured.psnr) + " dB, SSIM " +
         number_text(measured.ssim) + '\n';
}

std::string coverage_text(std::span<const Coverage> coverages) {
  std::string text;
  for (const Coverage& test : coverages) {
    text += printable(test.name) + "\n  catches: " + listed(test.caught) +
            "\n  lets through: " + listed(test.missed) + '\n';
  }
  if (coverages.size() == 1) return text;
  return text + "The suite lets through: " + listed(missed_by_all(coverages)) + '\n';
}

std::string class_text(std::span<const Student> students) {
  std::string text;
  for (const Student& student : students) {
    const Totals totals(student.results);
    text += verdict(totals.failures == 0) + printable(student.name) + ": " + totals.text() + '\n';
  }
  return text;
}

}  // namespace lambert::grading
