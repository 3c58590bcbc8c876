#include <sstream>

#include "bench/harness/table.h"
#include "bench/report/report.h"

namespace lambert::bench {
namespace {

std::string table_line(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += ' ' + cell + " |";
  return line + '\n';
}

/// Marked if it falls short of the target.
std::string against(double value, double target) {
  if (value == 0) return "";
  return ratio(value, 1) + (value < target ? " ▽" : "");
}

std::string target_text(const Goal& goal) {
  std::ostringstream text;
  if (goal.mean > 0) text << goal.mean << "×";
  if (goal.worst > 0) text << ", worst " << goal.worst << "×";
  return text.str();
}

std::string worst_text(const Results& results, const Goal& goal) {
  if (results.has_void_rows()) return "void";
  const Record* worst = results.worst();
  return worst == nullptr ? "" : against(worst->ratio(), goal.worst) + " `" + worst->row + '`';
}

std::string ratio_text(const Record* record, const Goal& goal) {
  if (record == nullptr) return "";
  return record->agree ? against(record->ratio(), goal.worst) : "void";
}

}  // namespace

std::string summary_table(const std::vector<Section>& sections) {
  std::string table = table_line({"work", "peer", "target", "AVX-512 mean", "held out", "worst",
                                  "AVX2 mean", "held out", "worst"}) +
                      "|---|---|---|--:|--:|---|--:|--:|---|\n";
  for (const auto& [goal, by_set] : sections) {
    std::vector<std::string> cells{std::string(goal.work), std::string(goal.peer),
                                   target_text(goal)};
    for (const Results& results : by_set) {
      cells.insert(cells.end(),
                   {against(results.mean(), goal.mean), against(results.held_out_mean(), goal.mean),
                    worst_text(results, goal)});
    }
    table += table_line(cells);
  }
  return table;
}

std::string full_table(const std::vector<Section>& sections) {
  std::string table =
      table_line({"row", "peer", "Lambert, ms", "floor, ms", "peer, ms", "AVX-512", "AVX2"}) +
      "|---|---|--:|--:|--:|--:|--:|\n";
  for (const Section& section : sections) {
    const auto& [goal, by_set] = section;
    table += table_line({"**" + std::string(goal.work) + "** (`" + std::string(goal.topic) + "`)",
                         "", "", "", "", against(by_set[0].mean(), goal.mean),
                         against(by_set[1].mean(), goal.mean)});
    for (const Record& record : section.widest().rows) {
      table +=
          table_line({is_held_out(record) ? '*' + record.row + '*' : record.row, record.peer,
                      figure(record.our_ms), record.floor_ms > 0 ? figure(record.floor_ms) : "",
                      figure(record.peer_ms), ratio_text(by_set[0].find(record.row), goal),
                      ratio_text(by_set[1].find(record.row), goal)});
    }
  }
  return table;
}

}  // namespace lambert::bench
