#pragma once

#include <span>
#include <string>
#include <vector>

namespace lambert::bench {

/// A Markdown table on standard output. Rows appear as they are added, and a table that gets none
/// prints nothing.
class Table {
 public:
  Table(std::string title, std::vector<std::string> columns);

  void add(const std::vector<std::string>& cells);

 private:
  void print_heading() const;
  void print_line(const std::vector<std::string>& cells) const;
  std::size_t column_width(std::size_t column) const;

  std::string title_;
  std::vector<std::string> columns_;
  bool started_ = false;
};

/// To three significant digits, or whole from 100 up: "0.0421", "12.4", "1260".
std::string figure(double value);

/// How many times as fast we are: "4.13×".
std::string ratio(double peer_ms, double our_ms);

double geometric_mean(std::span<const double> values);

}  // namespace lambert::bench
