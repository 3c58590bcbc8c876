#pragma once

#include <istream>
#include <string>
#include <vector>

namespace lambert::bench {

/// One row of the matrix on one instruction set.
struct Record {
  std::string topic;
  std::string row;
  std::string instruction_set;
  std::string peer;
  double our_ms = 0;
  double peer_ms = 0;
  double floor_ms = 0;  ///< 0 where there is none.
  bool agree = false;   ///< Whether the pictures do. If not, the times do not count.

  double ratio() const { return peer_ms / our_ms; }
};

/// Adds a line to the file that LAMBERT_BENCH_RECORDS names, if it is set.
void keep_record(const Record& record);
std::vector<Record> read_records(std::istream& file);

}  // namespace lambert::bench
