#pragma once

#include <tuple>

#include "grading/diagnose/diagnose.h"

namespace lambert::grading {

/// How well a hypothesis fits a submission, on a sample of its pixels.
struct Fit {
  Hypothesis slips;
  int mismatches = 0;
  /// Unlike the count, it also falls when only one of two mistakes at a pixel is found.
  float distance = 0;
};

/// Tries hypotheses on one lattice, each for about a hundredth of the cost of a render.
template <class Pixel>
class Screen {
 public:
  Screen(const Case<Pixel>& failure, const Imitator<Pixel>& imitator, const Flags& focus)
      : imitator_(imitator),
        tolerance_(failure.rules.tolerance),
        lattice_(Lattice::around(focus)),
        actual_(lattice_.pick(failure.actual)),
        mask_(failure.rules.mask != nullptr ? lattice_.pick(*failure.rules.mask) : Flags()) {}

  /// `base` with each slip of another mistake added, best first. Last comes `base` itself.
  std::vector<Fit> extend(const Hypothesis& base, std::span<const Slip> slips,
                          const Control& control) const {
    std::vector<Fit> fits;
    for (const Slip& slip : slips) {
      if (slip.id == MistakeId::shadow_acne || includes(base, slip.id)) continue;
      fits.push_back({base});
      fits.back().slips.push_back(&slip);
    }
    fits.push_back({base});
    parallel_tasks(fits.size(), control, [&](std::size_t i) { measure(fits[i], control); });
    std::ranges::stable_sort(fits.begin(), fits.end() - 1, {}, [](const Fit& fit) {
      return std::tuple(fit.mismatches, fit.distance);
    });
    return fits;
  }

 private:
  void measure(Fit& fit, const Control& control) const {
    const Image<Pixel> drawn = imitator_.draw(fit.slips, lattice_, control);
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
      const Pixel& actual = actual_.pixels[i];
      if (drawn.pixels[i] == actual || (!mask_.empty() && mask_.pixels[i] == 0)) continue;
      if (tolerance_.matches(drawn.pixels[i], actual)) continue;
      ++fit.mismatches;
      fit.distance += severity(drawn.pixels[i], actual);
    }
  }

  const Imitator<Pixel>& imitator_;
  Tolerance tolerance_;
  Lattice lattice_;
  Image<Pixel> actual_;
  Flags mask_;
};

}  // namespace lambert::grading
