#include "bench/harness/topic.h"

#include <fnmatch.h>

#include <algorithm>
#include <atomic>
#include <iostream>

namespace lambert::bench {
namespace {

std::atomic<bool> a_check_failed = false;

std::vector<const Topic*>& registry() {
  static std::vector<const Topic*> topics;
  return topics;
}

bool matches(const std::string& pattern, const std::string& row) {
  return fnmatch(pattern.c_str(), row.c_str(), FNM_EXTMATCH) == 0;
}

}  // namespace

Selection::Selection(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {}

bool Selection::wants(const std::string& row) {
  offered_.push_back(row);
  return patterns_.empty() ||
         std::ranges::any_of(patterns_, [&](const auto& pattern) { return matches(pattern, row); });
}

std::vector<std::string> Selection::unmatched() const {
  std::vector<std::string> left = patterns_;
  std::erase_if(left, [&](const std::string& pattern) {
    return std::ranges::any_of(offered_, [&](const auto& row) { return matches(pattern, row); });
  });
  return left;
}

Topic::Topic(std::string_view topic_name, std::string_view topic_summary, Run run_rows) noexcept
    : name(topic_name), summary(topic_summary), run(run_rows) {
  registry().insert(std::ranges::upper_bound(registry(), name, {}, &Topic::name), this);
}

const std::vector<const Topic*>& all_topics() { return registry(); }

bool check(bool ok, std::string_view what) {
  if (!ok) {
    std::cerr << "Check failed: " << what << '\n';
    a_check_failed = true;
  }
  return ok;
}

bool all_checks_passed() { return !a_check_failed; }

}  // namespace lambert::bench
