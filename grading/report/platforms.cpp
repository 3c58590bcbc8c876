// The results files of Gradescope and PrairieLearn.

#include <nlohmann/json.hpp>

#include "grading/report/escape.h"
#include "grading/report/formats.h"

namespace lambert::grading {

std::string gradescope_report(std::span<const Result> results) {
  Json tests = Json::array();
  for (const Result& result : results) {
    tests.push_back({{"name", escape_markup(result.name)},
                     {"name_format", "html"},
                     {"score", result.score()},
                     {"max_score", result.points},
                     {"status", result.pass ? "passed" : "failed"},
                     {"output", html_details(result)},
                     {"output_format", "html"},
                     {"visibility", result.visibility}});
  }
  return json_text({{"score", Totals(results).score}, {"tests", std::move(tests)}});
}

std::string prairielearn_report(std::span<const Result> results) {
  Json tests = Json::array();
  for (const Result& result : results) {
    // Its page takes the name and the message as markup. The output is our own text alone.
    std::string output;
    for (const std::string& line : advice(result)) output += line + '\n';
    Json images = Json::array();
    for (const Figure& figure : result.figures) {
      images.push_back({{"label", figure.label}, {"url", png_uri(figure.png)}});
    }
    tests.push_back({{"name", escape_markup(result.name)},
                     {"points", result.score()},
                     {"max_points", result.points},
                     {"message", escape_markup(result.message)},
                     {"output", output},
                     {"images", std::move(images)}});
  }
  const Totals totals(results);
  const double all_or_nothing = totals.failures == 0 ? 1 : 0;
  return json_text({{"gradable", true},
                    {"score", totals.points > 0 ? totals.score / totals.points : all_or_nothing},
                    {"tests", std::move(tests)}});
}

}  // namespace lambert::grading
