#include "grading/reference.h"

#include "api/output/depth_image.h"
#include "grading/compare/compare_files.h"
#include "grading/image/show.h"
#include "grading/leeway.h"
#include "grading/view.h"

namespace lambert::grading {
namespace {

template <class Pixel>
class ReferenceOf : public Reference {
 public:
  ReferenceOf(const Test& test, const Control& control) : test_(test), options_(test.options) {
    if (const auto* job = std::get_if<Job>(&test.answer)) {
      require_view(job->scene, test.view);
      if (!options_.depth_scale) options_.depth_scale = job->depth_scale;
      studio_ = std::make_unique<const Studio>(job->scene, test.view, control);
      right_ = studio_->draw_right<Pixel>(Vec2(0), control);
      slips_ = slips_for(studio_->scene(), studio_->camera(), kind);
    } else {
      const auto& expected = std::get<ImageFile>(test.answer);
      right_ = expected.read<Pixel>(depth_scale(), control);
      has_depth_steps_ = expected.has_depth_steps();
      slips_ = rearrangements(kind);
    }
    mask_ = read_mask(test.mask, right_.width, right_.height, control);
    content_ = count_content(right_, rules(false).mask);
  }

  Result grade(const HandedIn& work, Showing showing, const Control& control) const override {
    Result result{test_.name, test_.visibility, test_.points};
    result.message = work.problem;
    try {
      if (work.file) grade_file(ImageFile(*work.file), showing, result, control);
    } catch (const InputError& unreadable) {
      result.message = unreadable.what();
    }
    return result;
  }

  Coverage check(const Control& control) const override {
    Coverage coverage{test_.name};
    for (const KnownMistake& mistake : known_mistakes()) {
      const auto slip = std::ranges::find(slips_, mistake.id, &Slip::id);
      if (slip != slips_.end()) {
        (catches(*slip, control) ? coverage.caught : coverage.missed).push_back(mistake.id);
      } else if (studio_ && can_occur(mistake, studio_->scene().renderer, kind)) {
        coverage.missed.push_back(mistake.id);
      }
    }
    return coverage;
  }

 private:
  static constexpr Kind kind = std::is_same_v<Pixel, Rgba> ? Kind::color : Kind::depth;

  double depth_scale() const { return options_.depth_scale.value_or(default_depth_scale); }
  Imitator<Pixel> imitator() const { return {right_, studio_.get()}; }
  Rules rules(bool depth_steps) const {
    return rules_for(kind, options_, depth_steps || has_depth_steps_, mask_);
  }

  Comparison compare(const Image<Pixel>& actual, const Rules& with, Flags& bad,
                     const Control& control) const {
    bad = find_bad_pixels(right_, actual, with, control);
    if (studio_ && count_set(bad) > 0) forgive(actual, with.tolerance, bad, control);
    return judge(kind, options_, count_set(bad), content_,
                 measure(right_, actual, with.mask, control));
  }

  void forgive(const Image<Pixel>& actual, const Tolerance& tolerance, Flags& bad,
               const Control& control) const {
    const auto forgive_within = [&](const Once<Leeway<Pixel>>& leeway, int steps) {
      leeway.get([&] { return Leeway<Pixel>(*studio_, right_, steps, control); })
          .forgive(actual, tolerance, bad, control);
    };
    forgive_within(rough_leeway_, 1);

    // A sliver of another colour can lie between a sample and its farthest move. That is rare, so
    // it is looked for only where a few pixels decide the verdict.
    const std::int64_t allowed = allowance(options_, content_);
    const std::int64_t excess = count_set(bad) - allowed;
    if (excess > 0 && excess <= 4 + content_ / 1000) forgive_within(fine_leeway_, 4);
  }

  void grade_file(const ImageFile& file, Showing showing, Result& result,
                  const Control& control) const {
    // The size comes first, so that a file takes no more memory than the reference did.
    result.comparison = compare_sizes(kind, right_.width, right_.height, file);
    if (result.comparison) {
      result.message = result.comparison->message;
      return;
    }
    const Image<Pixel> actual = file.read<Pixel>(depth_scale(), control);
    const Rules with = rules(file.has_depth_steps());
    Flags bad;
    const Comparison& comparison = result.comparison.emplace(compare(actual, with, bad, control));
    result.pass = comparison.pass;
    result.message = comparison.message;
    if (!result.pass) {
      result.diagnosis = diagnose<Pixel>({actual, bad, with, comparison.allowed_bad_pixels},
                                         imitator(), slips_, control);
    }

    if (showing == Showing::nothing) return;
    result.figures.push_back({"Your picture", show(actual, control)});
    if (!result.pass) result.figures.push_back({"Wrong pixels, in white", show(bad, control)});
    if (showing == Showing::own_work) return;
    result.figures.push_back({"Reference", show(right_, control)});
    result.figures.push_back({"Differences", show_differences(right_, actual, bad, control)});
  }

  bool catches(const Slip& slip, const Control& control) const {
    const Image<Pixel> wrong = imitator().draw({&slip}, Lattice::whole(right_), control);
    Flags bad;
    return !compare(wrong, rules(false), bad, control).pass;
  }

  const Test& test_;
  CompareOptions options_;
  std::unique_ptr<const Studio> studio_;
  Image<Pixel> right_;
  bool has_depth_steps_ = false;
  std::vector<Slip> slips_;
  Flags mask_;
  std::int64_t content_ = 0;
  Once<Leeway<Pixel>> rough_leeway_;
  Once<Leeway<Pixel>> fine_leeway_;
};

}  // namespace

std::unique_ptr<const Reference> Reference::of(const Test& test, const Control& control) {
  if (test.kind() == Kind::depth) return std::make_unique<const ReferenceOf<float>>(test, control);
  return std::make_unique<const ReferenceOf<Rgba>>(test, control);
}

}  // namespace lambert::grading
