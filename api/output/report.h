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

/// The text of report.json.
std::string report_json(const Report& report, const Bounds& bounds,
                        std::span<const ViewSummary> views);

}  // namespace lambert
