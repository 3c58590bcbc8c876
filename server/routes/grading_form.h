#pragma once

#include <optional>

#include "grading/compare/options.h"
#include "grading/image/image_file.h"
#include "server/jobs/needs.h"
#include "server/routes/router.h"

namespace lambert::server {

/// The form of a request to compare or to grade. A route takes what it knows out of it, and the
/// settings that are left are options.
class GradingForm {
 public:
  /// Reads the body. Short fields are settings, like the query, unless they are `file_fields`.
  GradingForm(const Call& call, std::initializer_list<std::string_view> file_fields);

  std::vector<File> take_files(std::string_view field);
  /// Throws Refusal if there are several.
  std::optional<File> take_file(std::string_view field);
  std::vector<File> take_other_files();
  std::optional<std::string> take_setting(std::string_view key);
  bool take_flag(std::string_view key);

  /// From the `options` part, and then the settings.
  grading::CompareOptions options(const Control& control) const;
  /// What it takes to read the options and the images' headers.
  Needs first_needs() const;
  /// Throws Refusal if a file has not been taken.
  void require_no_files() const;

 private:
  Body body_;
  std::vector<Override> settings_;
  std::optional<File> options_;
};

/// Work on this many pixels may take too long for the quick lane.
inline Lane lane_for_pixels(std::uint64_t pixels) {
  return pixels > 4'000'000 ? Lane::slow : Lane::quick;
}

}  // namespace lambert::server
