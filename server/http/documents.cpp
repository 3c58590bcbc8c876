#include "server/http/documents.h"

#include <nlohmann/json.hpp>

#include <format>

#include "server/http/problem.h"

namespace lambert::server {
namespace {

using Json = nlohmann::ordered_json;

std::string document_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// RFC 3339, or null.
Json time_json(const std::optional<Moment>& moment) {
  if (!moment) return nullptr;
  return std::format("{:%FT%T}Z", *moment);
}

Json problem_json(const Failure& failure) {
  Json problem{{"type", "about:blank"},
               {"title", title_of(failure.fault)},
               {"status", static_cast<int>(failure.fault)},
               {"detail", failure.detail}};
  for (const Mistake& mistake : failure.mistakes) {
    problem["errors"].push_back({{"pointer", mistake.pointer}, {"detail", mistake.detail}});
  }
  if (failure.fault == Fault::wrong_scene && failure.mistakes.empty()) {
    problem["errors"].push_back({{"pointer", ""}, {"detail", failure.detail}});
  }
  return problem;
}

Json job_json(const JobRecord& job) {
  // Built as a list: to add each of thousands of keys would search all those before it.
  std::vector<std::pair<std::string, Json>> outputs;
  outputs.reserve(job.outputs.size());
  const std::string folder = job_url(job.id) + "/outputs/";
  for (const std::string& name : job.outputs) outputs.emplace_back(name, folder + name);

  return {{"id", job.id},
          {"status", name_of(job.status)},
          {"progress", job.progress},
          {"created_at", time_json(job.created)},
          {"started_at", time_json(job.started)},
          {"finished_at", time_json(job.finished)},
          {"outputs", Json::object_t(outputs.begin(), outputs.end())},
          {"warnings", job.warnings},
          {"error", job.failure ? problem_json(*job.failure) : Json()}};
}

}  // namespace

std::string job_url(const std::string& id) { return "/v1/jobs/" + id; }

std::string problem_document(const Failure& failure) {
  return document_text(problem_json(failure));
}

std::string job_document(const JobRecord& job) { return document_text(job_json(job)); }

std::string job_page_document(const JobPage& page, const JobQuery& query) {
  Json document{{"jobs", Json::array()}, {"next", nullptr}};
  for (const JobRecord& job : page.jobs) document["jobs"].push_back(job_json(job));
  if (page.next) {
    std::string url = std::format("/v1/jobs?limit={}&cursor={}", query.limit, *page.next);
    if (query.status) url.append("&status=").append(name_of(*query.status));
    document["next"] = url;
  }
  return document_text(document);
}

std::string asset_document(const std::string& id, const std::vector<StoredFile>& files) {
  Json document{{"asset", id}, {"files", Json::array()}};
  for (const StoredFile& file : files) {
    document["files"].push_back({{"name", file.name}, {"bytes", file.size}});
  }
  return document_text(document);
}

std::string validation_document(const std::vector<std::string>& warnings,
                                const std::vector<std::string>& outputs) {
  return document_text(
      {{"valid", true}, {"errors", Json::array()}, {"warnings", warnings}, {"outputs", outputs}});
}

std::string limits_document(const Settings& settings, std::uint64_t store_budget) {
  const Limits& limits = settings.limits;
  return document_text({{"body_bytes", limits.body_bytes},
                        {"nesting", limits.nesting},
                        {"pixels", limits.pixels},
                        {"views", limits.views},
                        {"triangles", limits.triangles},
                        {"lights", limits.lights},
                        {"output_bytes", limits.output_bytes},
                        {"queued_jobs", settings.queue_limit},
                        {"job_seconds", settings.time_limit},
                        {"job_memory_bytes", settings.slow_job_memory()},
                        {"memory_bytes", settings.memory_budget},
                        {"disk_bytes", store_budget},
                        {"retention_seconds", settings.retention}});
}

std::string ascii_json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string warnings_header(const std::vector<std::string>& warnings) {
  constexpr std::size_t longest = 3000;  // By default nginx takes 4 KiB of headers in all.
  std::string list = "[";
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    if (i > 0) list += ",";
    const std::string entry = ascii_json_string(warnings[i]);
    if (list.size() + entry.size() > longest) {
      list += std::format(R"("{} more in report.json")", warnings.size() - i);
      break;
    }
    list += entry;
  }
  return list + "]";
}

}  // namespace lambert::server
