#pragma once

#include <memory>

#include "grading/test.h"

namespace lambert::grading {

/// A test's right image, drawn once for any number of submissions, also at the same time.
class Reference {
 public:
  /// Throws InputError for what the teacher got wrong. The test must outlive the reference.
  static std::unique_ptr<const Reference> of(const Test& test, const Control& control);
  virtual ~Reference() = default;

  /// Whatever is wrong with the submission is in the result.
  virtual Result grade(const HandedIn& work, Showing showing, const Control& control) const = 0;

  virtual Coverage check(const Control& control) const = 0;
};

/// The most memory that grading takes for each pixel, beside the files and the scene.
inline constexpr std::uint64_t bytes_per_graded_pixel = 72;

}  // namespace lambert::grading
