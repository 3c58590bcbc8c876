#include "api/output/report.h"

#include <algorithm>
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

std::string report_text(const ReportJson& json) {
  return json.dump(2, ' ', false, ReportJson::error_handler_t::replace) + '\n';
}

}  // namespace

std::vector<std::string> Warnings::shown() const {
  constexpr std::size_t most_blank_views = 5;
  std::vector<std::string> all = of_scene;
  std::copy_n(of_blank_views.begin(), std::min(of_blank_views.size(), most_blank_views),
              std::back_inserter(all));
  if (of_blank_views.size() > most_blank_views) {
    all.push_back(std::to_string(of_blank_views.size() - most_blank_views) +
                  " more views are empty or black");
  }
  std::ranges::copy(of_renderer, std::back_inserter(all));
  return all;
}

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
  return report_text(json);
}

std::string range_notes(const Report& report, const Warnings& warnings,
                        std::string_view file_name) {
  return report_text({{"report", report.json},
                      {"of_scene", warnings.of_scene},
                      {"of_blank_views", warnings.of_blank_views},
                      {"of_renderer", warnings.of_renderer},
                      {"file_name", file_name}});
}

Report join_views(const std::vector<std::string>& notes, const FileSink& sink) {
  Report report;
  Warnings warnings;
  ReportJson joined;
  std::string file_name;
  for (const std::string& text : notes) {
    const ReportJson range = ReportJson::parse(text);
    range.at("file_name").get_to(file_name);
    range.at("of_scene").get_to(warnings.of_scene);
    for (const ReportJson& blank : range.at("of_blank_views")) {
      warnings.of_blank_views.push_back(blank.get<std::string>());
    }
    if (!range.at("of_renderer").empty()) range.at("of_renderer").get_to(warnings.of_renderer);

    const ReportJson part = ReportJson::parse(range.at("report").get<std::string>());
    joined["bounds"] = part.at("bounds");
    for (const ReportJson& view : part.at("views")) joined["views"].push_back(view);
    for (const auto& [kind, count] : part.at("rays").items()) {
      ReportJson& sum = joined["rays"][kind];
      sum = (sum.is_null() ? 0 : sum.get<std::uint64_t>()) + count.get<std::uint64_t>();
    }
    const ReportJson& ms = part.at("timings_ms");
    report.timings.read += ms.at("read").get<double>();
    report.timings.prepare += ms.at("prepare").get<double>();
    report.timings.render += ms.at("render").get<double>();
    report.timings.encode += ms.at("encode").get<double>();
  }
  joined["warnings"] = report.warnings = warnings.shown();
  joined["timings_ms"] = reported_timings(report.timings);
  report.json = report_text(joined);
  if (!file_name.empty()) sink(file_name, report.json);
  return report;
}

}  // namespace lambert
