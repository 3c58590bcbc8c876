#include "bench/harness/table.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <iostream>

namespace lambert::bench {
namespace {

/// Of UTF-8 text, in which every byte but 10xxxxxx starts a character.
std::size_t character_count(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 2; });
}

}  // namespace

Table::Table(std::string title, std::vector<std::string> columns)
    : title_(std::move(title)), columns_(std::move(columns)) {}

void Table::add(const std::vector<std::string>& cells) {
  if (!started_) print_heading();
  started_ = true;
  print_line(cells);
}

void Table::print_heading() const {
  std::cout << "\n### " << title_ << "\n\n";
  print_line(columns_);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::cout << '|' << std::string(column_width(column) + 1, '-') << (column == 0 ? '-' : ':');
  }
  std::cout << "|\n";
}

void Table::print_line(const std::vector<std::string>& cells) const {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::string cell = column < cells.size() ? cells[column] : "";
    const std::size_t width = column_width(column);
    const std::string padding(width - std::min(width, character_count(cell)), ' ');
    std::cout << "| " << (column == 0 ? cell + padding : padding + cell) << ' ';
  }
  std::cout << "|\n" << std::flush;
}

std::size_t Table::column_width(std::size_t column) const {
  return std::max<std::size_t>(character_count(columns_[column]), column == 0 ? 24 : 8);
}

std::string figure(double value) {
  const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value))) : 0;
  return std::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string ratio(double peer_ms, double our_ms) { return figure(peer_ms / our_ms) + "×"; }

double geometric_mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace lambert::bench
