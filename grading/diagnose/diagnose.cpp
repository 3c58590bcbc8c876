// The search screens every slip on a sample of the pixels, and draws only the leaders in full. If
// none settles the case, it adds a second slip to each of the few that came nearest.

#include "grading/diagnose/diagnose.h"

#include "grading/diagnose/acne.h"
#include "grading/diagnose/screen.h"

namespace lambert::grading {
namespace {

/// A diagnosis may leave this share of the bad pixels unexplained.
constexpr double most_left_over = 0.15;
constexpr std::size_t most_ties = 4;

std::vector<MistakeId> ids_of(const Hypothesis& slips) {
  std::vector<MistakeId> ids;
  for (const Slip* slip : slips) ids.push_back(slip->id);
  std::ranges::sort(ids);
  return ids;
}

/// Those that tie for the lead, if they halve the mismatches of the base that they extend.
std::span<const Fit> leaders(std::span<const Fit> fits) {
  std::size_t count = 0;
  while (count + 1 < fits.size() && count < most_ties &&
         fits[count].mismatches == fits.front().mismatches &&
         2 * fits[count].mismatches < fits.back().mismatches) {
    ++count;
  }
  return fits.first(count);
}

/// The slips most likely to be one of two: the best by count, and the three best by distance.
std::vector<Hypothesis> likely_halves(std::vector<Fit> fits, std::span<const Slip> slips) {
  const Fit none = fits.back();
  fits.pop_back();
  std::vector<Hypothesis> halves;
  if (fits.front().mismatches < none.mismatches) halves.push_back(fits.front().slips);
  std::ranges::stable_sort(fits, {}, &Fit::distance);
  for (const Fit& fit : fits) {
    const auto is_same_mistake = [&](const Hypothesis& half) {
      return includes(half, fit.slips.front()->id);
    };
    if (halves.size() == 4) break;
    const bool changes_nothing = fit.mismatches == none.mismatches && fit.distance == none.distance;
    if (!changes_nothing && std::ranges::none_of(halves, is_same_mistake)) {
      halves.push_back(fit.slips);
    }
  }
  if (halves.empty()) return halves;
  // While the other mistake is unknown, a rare form of this one may fit better than the classic.
  const Slip* const classic = &*std::ranges::find(slips, halves.front().front()->id, &Slip::id);
  if (classic != halves.front().front()) halves.insert(halves.begin() + 1, Hypothesis{classic});
  return halves;
}

template <class Pixel>
class Search {
 public:
  Search(const Case<Pixel>& failure, const Imitator<Pixel>& imitator, std::span<const Slip> slips,
         const Control& control)
      : case_(failure),
        imitator_(imitator),
        slips_(slips),
        control_(control),
        bad_(count_set(failure.bad)),
        noise_(std::max<std::int64_t>(std::min(failure.allowed_bad_pixels, bad_ / 2), 1)) {}

  std::vector<Diagnosis> run() {
    const Screen<Pixel> screen(case_, imitator_, case_.bad);
    const std::vector<Fit> singles = screen.extend({}, slips_, control_);
    for (const Fit& fit : leaders(singles)) verify(fit.slips);
    if (is_settled()) return ranked();

    for (const Hypothesis& half : likely_halves(singles, slips_)) {
      try_pairs(half, screen);
      if (has_answer()) break;
    }
    // It comes last, since it can pass for other faults that darken the picture.
    if (!is_settled()) try_acne(singles);
    return ranked();
  }

 private:
  /// A hypothesis drawn in full.
  struct Trial {
    Hypothesis slips;
    std::int64_t left_over = 0;
    Flags wrong{};  ///< The pixels that are left over. Only a single slip keeps them.
  };

  Image<Pixel> draw(const Hypothesis& slips) const {
    return imitator_.draw(slips, Lattice::whole(case_.actual), control_);
  }

  /// What was forgiven is not held against a hypothesis that agrees with the right image there.
  Flags wrong_against(const Image<Pixel>& drawn) const {
    Flags wrong = find_bad_pixels(drawn, case_.actual, case_.rules, control_);
    for_each_set(wrong, control_, [&](int x, int y) {
      if (case_.bad.at(x, y) == 0 && drawn.at(x, y) == imitator_.right.at(x, y)) wrong.at(x, y) = 0;
    });
    return wrong;
  }

  void verify(const Hypothesis& slips) {
    // Another form of a mistake that has settled the case could add nothing.
    const auto settles_it = [&](const Trial& trial) {
      return trial.left_over <= noise_ && ids_of(trial.slips) == ids_of(slips);
    };
    if (std::ranges::any_of(trials_, settles_it)) return;
    Flags wrong = wrong_against(draw(slips));
    const std::int64_t left_over = count_set(wrong);
    trials_.push_back({slips, left_over, slips.size() == 1 ? std::move(wrong) : Flags()});
  }

  void try_pairs(const Hypothesis& half, const Screen<Pixel>& first_screen) {
    // Where one slip explains most, the sample must move to what it leaves.
    const auto known = std::ranges::find(trials_, half, &Trial::slips);
    const std::vector<Fit> pairs =
        known == trials_.end()
            ? first_screen.extend(half, slips_, control_)
            : Screen<Pixel>(case_, imitator_, known->wrong).extend(half, slips_, control_);
    for (const Fit& fit : leaders(pairs)) verify(fit.slips);
  }

  /// Acne cannot be drawn, so it is tried on what is left by the best slip, or else by none.
  void try_acne([[maybe_unused]] std::span<const Fit> singles) {
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      const auto acne = std::ranges::find(slips_, MistakeId::shadow_acne, &Slip::id);
      if (acne == slips_.end()) return;
      const auto fits_with = [&](Hypothesis slips, const Picture& lit, Flags wrong) {
        if (!may_be_acne(lit, case_.actual, wrong)) return false;
        slips.push_back(&*acne);
        if (!clear_acne(lit, draw(slips), case_.actual, case_.rules.tolerance, wrong)) return false;
        return is_accepted(trials_.emplace_back(Trial{slips, count_set(wrong)}));
      };
      if (const Fit& best = singles.front(); best.mismatches < singles.back().mismatches) {
        const Picture lit = draw(best.slips);
        const Flags wrong = wrong_against(lit);
        if (count_set(wrong) + 2 * noise_ < bad_ && fits_with(best.slips, lit, wrong)) return;
      }
      if (!has_answer()) fits_with({}, imitator_.right, case_.bad);
    }
  }

  bool is_accepted(const Trial& trial) const {
    return 2 * trial.left_over < bad_ &&
           (trial.left_over <= noise_ ||
            static_cast<double>(trial.left_over) <= most_left_over * static_cast<double>(bad_));
  }

  bool is_settled() const {
    return std::ranges::any_of(trials_,
                               [&](const Trial& trial) { return trial.left_over <= noise_; });
  }

  bool has_answer() const {
    return std::ranges::any_of(trials_, [&](const Trial& trial) { return is_accepted(trial); });
  }

  std::vector<Diagnosis> ranked() {
    // A second mistake must explain more than a right program may get wrong anyway.
    std::ranges::stable_sort(trials_, {}, [&](const Trial& trial) {
      return trial.left_over + (trial.slips.size() > 1 ? noise_ : 0);
    });
    std::vector<Diagnosis> found;
    for (const Trial& trial : trials_) {
      const Diagnosis next{ids_of(trial.slips),
                           1 - static_cast<double>(trial.left_over) / static_cast<double>(bad_)};
      const auto outdoes_it = [&](const Diagnosis& earlier) {
        return std::ranges::includes(next.mistakes, earlier.mistakes) ||
               earlier.explains < next.explains;
      };
      if (is_accepted(trial) && std::ranges::none_of(found, outdoes_it)) found.push_back(next);
    }
    return found;
  }

  const Case<Pixel>& case_;
  const Imitator<Pixel>& imitator_;
  std::span<const Slip> slips_;
  const Control& control_;
  std::int64_t bad_;
  std::int64_t noise_;  ///< So many pixels may be left over by the true hypothesis.
  std::vector<Trial> trials_;
};

}  // namespace

std::string Diagnosis::hint() const {
  std::string text;
  for (const MistakeId id : mistakes) text.append(text.empty() ? "" : " ").append(about(id).hint);
  return text;
}

template <class Pixel>
std::vector<Diagnosis> diagnose(const Case<Pixel>& failure, const Imitator<Pixel>& imitator,
                                std::span<const Slip> slips, const Control& control) {
  // Too many faults give a blank picture for any one to be named.
  const Buffer<Pixel>& pixels = failure.actual.pixels;
  const bool is_blank = std::ranges::adjacent_find(pixels, std::not_equal_to()) == pixels.end();
  if (is_blank || count_set(failure.bad) == 0) return {};
  return Search<Pixel>(failure, imitator, slips, control).run();
}

template std::vector<Diagnosis> diagnose(const Case<Rgba>&, const Imitator<Rgba>&,
                                         std::span<const Slip>, const Control&);
template std::vector<Diagnosis> diagnose(const Case<float>&, const Imitator<float>&,
                                         std::span<const Slip>, const Control&);

}  // namespace lambert::grading
