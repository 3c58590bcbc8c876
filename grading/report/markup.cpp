// The HTML page and JUnit's XML.

#include "grading/report/escape.h"
#include "grading/report/formats.h"

namespace lambert::grading {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Grade</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
section { border-left: 6px solid #b3261e; margin: 2rem 0; padding-left: 1rem; }
section.passed { border-color: #1e7b34; }
h2 small { color: #555; font-weight: normal; }
figure { display: inline-block; margin: 0 1rem 1rem 0; max-width: 34rem; }
figcaption { color: #555; }
img { image-rendering: pixelated; max-width: 100%; min-width: 16rem; outline: 1px solid #ccc; }
</style>
</head>
<body>
)";

}  // namespace

std::string html_details(const Result& result) {
  std::string html = "<p>" + escape_markup(result.message) + "</p>\n";
  for (const std::string& line : advice(result)) html += "<p>" + escape_markup(line) + "</p>\n";
  for (const Figure& figure : result.figures) {
    html += R"(<figure><img alt=")" + figure.label + R"(" src=")" + png_uri(figure.png) +
            R"("><figcaption>)" + figure.label + "</figcaption></figure>\n";
  }
  return html;
}

std::string html_report(std::span<const Result> results) {
  std::string page = std::string(page_head) + "<h1>Score: " + Totals(results).text() + "</h1>\n";
  for (const Result& result : results) {
    const std::string_view status = result.pass ? "passed" : "failed";
    page.append(R"(<section class=")").append(status).append("\">\n<h2>");
    page.append(escape_markup(result.name)).append(" <small>").append(status).append(", ");
    page += Totals({&result, 1}).text() + "</small></h2>\n" + html_details(result) + "</section>\n";
  }
  return page + "</body>\n</html>\n";
}

std::string junit_report(std::span<const Result> results) {
  const std::string counts = R"(tests=")" + std::to_string(results.size()) + R"(" failures=")" +
                             std::to_string(Totals(results).failures) + R"(" errors="0">)";
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " + counts +
                    "\n  <testsuite name=\"lambert\" " + counts + '\n';
  for (const Result& result : results) {
    xml += R"(    <testcase classname="lambert" name=")" + escape_markup(result.name) + R"(">)";
    if (!result.pass) {
      xml += R"(<failure message=")" + escape_markup(result.message) + R"(">)";
      for (const std::string& line : advice(result)) xml += escape_markup(line) + '\n';
      xml += "</failure>";
    }
    xml += "</testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace lambert::grading
