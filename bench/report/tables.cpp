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
  std::vector<std::string> titles{"work", "peer", "target"};
  std::string rule = "|---|---|---|";
  for (const Results& results : sections.front().by_set) {
    titles.insert(titles.end(), {std::string(results.set.title) + " mean", "held out", "worst"});
    rule += "--:|--:|---|";
  }
  std::string table = table_line(titles) + rule + '\n';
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
  std::vector<std::string> titles{"row", "peer", "Lambert, ms", "floor, ms", "peer, ms"};
  std::string rule = "|---|---|--:|--:|--:|";
  for (const Results& results : sections.front().by_set) {
    titles.emplace_back(results.set.title);
    rule += "--:|";
  }
  std::string table = table_line(titles) + rule + '\n';
  for (const auto& [goal, by_set] : sections) {
    std::vector<std::string> cells{
        "**" + std::string(goal.work) + "** (`" + std::string(goal.topic) + "`)", "", "", "", ""};
    for (const Results& results : by_set) cells.push_back(against(results.mean(), goal.mean));
    table += table_line(cells);
    for (const Record& record : by_set.front().rows) {
      cells = {is_held_out(record) ? '*' + record.row + '*' : record.row, record.peer,
               figure(record.our_ms), record.floor_ms > 0 ? figure(record.floor_ms) : "",
               figure(record.peer_ms)};
      for (const Results& results : by_set)
        cells.push_back(ratio_text(results.find(record.row), goal));
      table += table_line(cells);
    }
  }
  return table;
}

}  // namespace lambert::bench
