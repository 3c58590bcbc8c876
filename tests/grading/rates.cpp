#include <iostream>

#include "tests/catch.h"
#include "tests/grading/classroom/trials.h"

namespace lambert::classroom {
namespace {

void require_good_rates(const Rates& rates) {
  CHECK(rates.right_pass.rate() == 1);
  CHECK(rates.wrong_fail.rate() >= 0.99);
  CHECK(rates.singles_named.rate() >= 0.95);
  CHECK(rates.pairs_named.rate() >= 0.8);
  CHECK(rates.junk_unnamed.rate() == 1);
}

void measure(const Plan& plan) {
  const Rates rates = run_trials(plan);
  std::cout << rates.table();
  require_good_rates(rates);
}

TEST_CASE("right programs pass, and wrong ones are told their mistakes") {
  const Rates rates = run_trials({.scenes = 16, .singles = 7, .pairs = 3});
  INFO(rates.table());
  CHECK(rates.singles_named.trials > 50);
  require_good_rates(rates);
}

// These take minutes, so they run only when they are named. docs/grading.md has their figures.

TEST_CASE("rates on small pictures", "[.rates]") {
  measure({.first_seed = 1000, .scenes = 200, .singles = 5, .pairs = 3});
}

TEST_CASE("rates on large pictures", "[.rates]") {
  measure(
      {.first_seed = 2000, .scenes = 12, .width = 320, .height = 240, .singles = 4, .pairs = 2});
}

}  // namespace
}  // namespace lambert::classroom
