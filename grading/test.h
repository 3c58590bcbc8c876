#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "api/job.h"
#include "grading/compare/compare.h"
#include "grading/diagnose/diagnose.h"

// What a teacher asks for, what a student hands in, and what comes of it.

namespace lambert::grading {

struct Test {
  std::string name;
  std::variant<Job, ImageFile> answer;  ///< A scene to draw, or the expected image.
  std::string submission{};             ///< The file's name, from the student's folder.
  double points = 1;
  int view = 0;  ///< Among the scene's cameras.
  CompareOptions options{};
  std::optional<ImageFile> mask{};
  std::string visibility = "visible";  ///< One of Gradescope's words.

  /// `options.kind`, or else what the names and files that the teacher gave suggest. The student
  /// has no say: a right depth buffer must not pass for a picture.
  Kind kind() const;
  std::uint64_t pixel_count() const;
};

/// A student's file, or why there is none to grade.
struct HandedIn {
  std::optional<File> file{};
  std::string problem{};
};

/// Which pictures a result holds.
enum class Showing {
  nothing,
  own_work,   ///< The submission, and one bit for each pixel that says whether it is bad.
  reference,  ///< Those, the reference and the differences: the answer key.
};

struct Figure {
  std::string label;
  std::string png;
};

struct Result {
  std::string name;
  std::string visibility;
  double points = 0;
  bool pass = false;
  std::string message{};
  std::optional<Comparison> comparison{};  ///< None if the file could not be read.
  std::vector<Diagnosis> diagnosis{};
  std::vector<Figure> figures{};

  double score() const { return pass ? points : 0; }
};

/// Which mistakes, each in its classic form, fail a test.
struct Coverage {
  std::string name;
  std::vector<MistakeId> caught{};
  std::vector<MistakeId> missed{};  ///< Of those that a program for this renderer can make.
};

}  // namespace lambert::grading
