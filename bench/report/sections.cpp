#include <algorithm>

#include "bench/harness/table.h"
#include "bench/report/report.h"

namespace lambert::bench {
namespace {

constexpr std::array<Goal, 10> goals{{
    {"zbuffer", "Z-buffer frame", "llvmpipe", 5, 3},
    {"request", "HTTP request, PNG included", "llvmpipe, bare frame", 2},
    {"raytrace", "Camera and shadow rays", "Embree", 2, 1.3},
    {"scattered", "Scattered rays", "Embree", 1},
    {"trees", "Building a tree", "Embree", 1.5},
    {"scivis", "Ray-traced HTTP request", "OSPRay scivis, bare frame", 5},
    {"haines", "File to PNG, Haines's scenes", "the faster of POV-Ray and Tachyon", 15, 5},
    {"threads", "Two threads", "one thread", 1.8},
    {"outputs", "Other sizes, views and outputs", "llvmpipe, bare frame"},
    {"cold", "File to PNG, one ball", "the faster of POV-Ray and Tachyon"},
}};

constexpr std::array<InstructionSet, 2> reported_sets{{{"avx512", "AVX-512"}, {"avx2", "AVX2"}}};

double mean_ratio(const std::vector<Record>& rows, bool held_out_only) {
  std::vector<double> ratios;
  for (const Record& row : rows) {
    if (row.agree && (is_held_out(row) || !held_out_only)) ratios.push_back(row.ratio());
  }
  return ratios.empty() ? 0 : geometric_mean(ratios);
}

Results results_of(const std::vector<Record>& records, std::string_view topic,
                   const InstructionSet& set) {
  std::vector<Record> rows;
  for (const Record& record : records) {
    if (record.topic != topic || record.instruction_set != set.name) continue;
    const auto earlier = std::ranges::find(rows, record.row, &Record::row);
    (earlier == rows.end() ? rows.emplace_back() : *earlier) = record;
  }
  return {set, rows};
}

}  // namespace

const Record* Results::find(const std::string& row) const {
  const auto found = std::ranges::find(rows, row, &Record::row);
  return found == rows.end() ? nullptr : &*found;
}

double Results::mean() const { return mean_ratio(rows, false); }

double Results::held_out_mean() const { return mean_ratio(rows, true); }

const Record* Results::worst() const {
  const Record* worst = nullptr;
  for (const Record& row : rows) {
    if (row.agree && (worst == nullptr || row.ratio() < worst->ratio())) worst = &row;
  }
  return worst;
}

bool Results::has_void_rows() const { return !std::ranges::all_of(rows, &Record::agree); }

std::vector<Section> sort_into_sections(const std::vector<Record>& records) {
  std::vector<Section> sections;
  for (const Goal& goal : goals) {
    Section section{goal, {}};
    for (const InstructionSet& set : reported_sets) {
      if (!std::ranges::contains(records, set.name, &Record::instruction_set)) continue;
      section.by_set.push_back(results_of(records, goal.topic, set));
    }
    if (!section.by_set.empty() && !section.by_set.front().rows.empty())
      sections.push_back(section);
  }
  return sections;
}

}  // namespace lambert::bench
