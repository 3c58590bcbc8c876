#pragma once

#include <map>

#include "tests/grading/classroom/student.h"

// How well the grader does, measured on the pictures of simulated students.

namespace lambert::classroom {

struct Tally {
  int trials = 0;
  int successes = 0;
  std::vector<std::string> misses{};

  double rate() const { return static_cast<double>(successes) / trials; }
};

struct Rates {
  Tally right_pass;
  Tally wrong_fail;
  Tally singles_named;
  Tally pairs_named;
  Tally junk_unnamed;  ///< Blank, shifted, noisy and unrelated pictures that fail undiagnosed.
  std::map<std::string, Tally> by_mistake;

  std::string table() const;
};

struct Plan {
  std::uint32_t first_seed = 0;
  int scenes = 0;  ///< Z-buffered and ray-traced by turns.
  int width = 64;
  int height = 48;
  int singles = 0;  ///< For each scene; so are the pairs.
  int pairs = 0;
};

Rates run_trials(const Plan& plan);

}  // namespace lambert::classroom
