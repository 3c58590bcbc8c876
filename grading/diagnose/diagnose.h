#pragma once

#include <string>
#include <vector>

#include "grading/compare/compare.h"
#include "grading/diagnose/imitator.h"

namespace lambert::grading {

struct Diagnosis {
  std::vector<MistakeId> mistakes;  ///< One or two, in the order of their stages.
  /// The share of the bad pixels that go away with these mistakes, less any that appear.
  double explains = 0;

  std::string hint() const;
};

/// A submission that failed.
template <class Pixel>
struct Case {
  const Image<Pixel>& actual;
  const Flags& bad;
  const Rules& rules;
  std::int64_t allowed_bad_pixels;
};

/// Best first, and empty unless some of the `slips` account for nearly all the bad pixels.
template <class Pixel>
std::vector<Diagnosis> diagnose(const Case<Pixel>& failure, const Imitator<Pixel>& imitator,
                                std::span<const Slip> slips, const Control& control);

}  // namespace lambert::grading
