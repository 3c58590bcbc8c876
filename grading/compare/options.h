#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "api/request.h"
#include "renderer/base/control.h"

namespace lambert {
class Fields;
}

namespace lambert::grading {

/// What two images hold.
enum class Kind { color, depth };

/// The fields and their defaults are those of docs/grading.md.
struct CompareOptions {
  std::optional<Kind> kind{};
  std::optional<double> tolerance{};  ///< Levels of a colour, or a share of a depth.
  int radius = 0;
  double max_bad_fraction = 0.001;
  std::optional<std::int64_t> max_bad_pixels{};
  std::optional<double> max_mean_error{};
  std::optional<double> depth_scale{};

  // Each of these changes the options that are given, and leaves the others.

  /// Notes what is wrong in the document's mistakes.
  void read(Fields& fields);
  /// A JSON object. Throws InputError.
  void read(std::string_view json, const Control& control);
  /// Flags, or a query. Throws InputError.
  void read(std::span<const Override> settings, const Control& control);
};

}  // namespace lambert::grading
