#pragma once

#include <span>
#include <string>

#include "api/job.h"
#include "renderer/frame/frame.h"

namespace lambert {

/// What is kept of a view once its files are gone.
struct ViewSummary {
  View view;
  RayCounts rays;
  std::uint64_t covered_pixels = 0;
};

/// Warnings by their source, so that those of several ranges of views can be joined.
struct Warnings {
  std::vector<std::string> of_scene{};
  std::vector<std::string> of_blank_views{};
  std::vector<std::string> of_renderer{};

  /// In that order, with all but the first few blank views only counted.
  std::vector<std::string> shown() const;
};

/// The text of report.json.
std::string report_json(const Report& report, const Bounds& bounds,
                        std::span<const ViewSummary> views);

/// What join_views needs to know of a range. `file_name` is the report's, if it is an output.
std::string range_notes(const Report& report, const Warnings& warnings, std::string_view file_name);

}  // namespace lambert
