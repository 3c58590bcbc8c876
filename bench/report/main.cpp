// Puts the matrix's records into the manual: its tables, and its chart.

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "bench/report/report.h"

namespace lambert::bench {
namespace {

/// Replaces what stands between `<!-- name -->` and `<!-- /name -->`.
void fill_in(std::string& page, const std::string& name, const std::string& text) {
  const std::string opening = "<!-- " + name + " -->\n";
  const std::size_t start = page.find(opening);
  const std::size_t end = page.find("<!-- /" + name + " -->", start);
  if (end == std::string::npos) throw std::runtime_error("The page has no place for the " + name);
  page.replace(start, end - start, opening + '\n' + text + '\n');
}

void save(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush))
    throw std::runtime_error("Cannot write " + path);
}

void write_report(const std::vector<std::string>& arguments) {
  if (arguments.size() != 4) {
    throw std::invalid_argument("Usage: lambert_bench_report RECORDS HARDWARE PAGE.md CHART.svg");
  }
  std::ifstream records(arguments[0]);
  const std::vector<Section> sections = sort_into_sections(read_records(records));
  if (sections.empty()) throw std::runtime_error("There are no records in " + arguments[0]);

  std::string page = (std::ostringstream() << std::ifstream(arguments[2]).rdbuf()).str();
  fill_in(page, "summary", summary_table(sections) + '\n' + arguments[1] + '\n');
  fill_in(page, "rows", full_table(sections));
  save(arguments[2], page);
  save(arguments[3], chart(sections));
  std::cout << '\n' << summary_table(sections);
}

}  // namespace
}  // namespace lambert::bench

int main(int argc, char** argv) {
  try {
    lambert::bench::write_report({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
