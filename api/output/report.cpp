#include "api/output/report.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace lambert {
namespace {

using ReportJson = nlohmann::json;

/// In the form that a scene takes, so that it can be pasted into one.
ReportJson reported_camera(const View& view) {
  const Mat4 m = view.world_to_camera() + Mat4(0);  // Adding zero turns −0 into 0.
  ReportJson rows;
  for (int row = 0; row < 4; ++row) rows.push_back({m[0][row], m[1][row], m[2][row], m[3][row]});
  const Intrinsics& k = view.intrinsics;
  ReportJson camera{
      {"projection", view.projection == Projection::perspective ? "perspective" : "orthographic"},
      {"intrinsics", {{"fx", k.fx}, {"fy", k.fy}, {"cx", k.cx}, {"cy", k.cy}}},
      {"pose", {{"matrix", rows}, {"maps", "world_to_camera"}, {"axes", "opencv"}}}};
  if (view.near != 0) camera["near"] = view.near;
  if (view.far != infinity) camera["far"] = view.far;
  return camera;
}

ReportJson reported_bounds(const Bounds& bounds) {
  if (bounds.empty()) return nullptr;
  return {{"min", {bounds.min.x, bounds.min.y, bounds.min.z}},
          {"max", {bounds.max.x, bounds.max.y, bounds.max.z}}};
}

ReportJson reported_timings(const Timings& ms) {
  const auto rounded = [](double time) { return std::round(time * 1000) / 1000; };
  return {{"read", rounded(ms.read)},
          {"prepare", rounded(ms.prepare)},
          {"render", rounded(ms.render)},
          {"encode", rounded(ms.encode)},
          {"total", rounded(ms.read + ms.prepare + ms.render + ms.encode)}};
}

}  // namespace

std::string report_json(const Report& report, const Bounds& bounds,
                        std::span<const ViewSummary> views) {
  ReportJson json{{"warnings", report.warnings},
                  {"bounds", reported_bounds(bounds)},
                  {"timings_ms", reported_timings(report.timings)}};
  RayCounts rays;
  for (const ViewSummary& view : views) {
    rays += view.rays;
    json["views"].push_back(
        {{"covered_pixels", view.covered_pixels}, {"camera", reported_camera(view.view)}});
  }
  json["rays"] = {{"primary", rays.primary},
                  {"primary_hits", rays.primary_hits},
                  {"shadow", rays.shadow},
                  {"reflection", rays.reflection},
                  {"refraction", rays.refraction}};
  return json.dump(2, ' ', false, ReportJson::error_handler_t::replace) + '\n';
}

}  // namespace lambert
