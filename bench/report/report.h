#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "bench/harness/record.h"

namespace lambert::bench {

/// A topic of the matrix, and the ratios that it aims for. 0 is no target.
struct Goal {
  std::string_view topic;
  std::string_view work;
  std::string_view peer;
  double mean = 0;
  double worst = 0;
};

struct InstructionSet {
  std::string_view name;
  std::string_view title;
};

/// A topic's rows on one instruction set.
struct Results {
  InstructionSet set;
  std::vector<Record> rows;

  const Record* find(const std::string& row) const;
  /// Geometric, of the rows that count. 0 if there are none, as for the two below.
  double mean() const;
  double held_out_mean() const;
  const Record* worst() const;
  bool has_void_rows() const;
};

struct Section {
  Goal goal;
  /// For each instruction set that the machine has, the widest first.
  std::vector<Results> by_set;
};

inline bool is_held_out(const Record& record) { return record.row.contains("held-out"); }

/// Of the topics that have records. A later record of a row replaces an earlier one.
std::vector<Section> sort_into_sections(const std::vector<Record>& records);

std::string summary_table(const std::vector<Section>& sections);
std::string full_table(const std::vector<Section>& sections);
/// An SVG of the topics that have a target and another renderer as their peer.
std::string chart(const std::vector<Section>& sections);

}  // namespace lambert::bench
