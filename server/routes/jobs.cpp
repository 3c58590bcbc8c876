#include <algorithm>
#include <charconv>

#include "api/wording.h"
#include "server/http/documents.h"
#include "server/routes/download.h"
#include "server/routes/handlers.h"
#include "server/routes/received_scene.h"
#include "server/service.h"

namespace lambert::server {
namespace {

constexpr double longest_wait_seconds = 600;
constexpr int most_jobs_a_page = 200;
constexpr std::size_t longest_idempotency_key = 255;

/// Larger values count as `most`.
template <class Number>
std::optional<Number> number_parameter(const Call& call, const std::string& name, int least,
                                       Number most) {
  const std::optional<std::string> text = call.request.parameter(name);
  if (!text) return std::nullopt;
  Number value{};
  const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), value);
  if (error == std::errc() && end == text->data() + text->size() && value >= least) {
    return std::min(value, most);
  }
  throw Refusal(Fault::bad_request, name + " must be a number from " + std::to_string(least) +
                                        " up, not " + in_quotes(*text));
}

std::optional<JobStatus> status_parameter(const Call& call) {
  const std::optional<std::string> word = call.request.parameter("status");
  if (!word) return std::nullopt;
  for (std::size_t i = 0; i < job_status_names.size(); ++i) {
    if (equal_ignoring_case(*word, job_status_names.at(i))) return static_cast<JobStatus>(i);
  }
  throw Refusal(Fault::bad_request,
                "status must be queued, running, succeeded, failed or cancelled");
}

Refusal no_such_job() { return {Fault::not_found, "there is no such job; it may have expired"}; }

JobRecord found_job(std::optional<JobRecord> job) {
  if (!job) throw no_such_job();
  return std::move(*job);
}

JobRecord named_job(const Call& call) {
  return found_job(call.service.store->find_job(call.owner, call.arguments[0]));
}

/// At least one file. Otherwise it throws Refusal, with the reason.
std::vector<StoredFile> outputs_of_job(const Call& call, const std::optional<std::string>& name) {
  Store& store = *call.service.store;
  std::vector<StoredFile> files = store.open_outputs(call.owner, call.arguments[0], name);
  if (!files.empty()) return files;

  const JobRecord job = named_job(call);
  if (job.status != JobStatus::succeeded) {
    const std::string status(name_of(job.status));
    throw Refusal(Fault::conflict, "the job has no outputs: its status is " + status);
  }
  files = store.open_outputs(call.owner, job.id, name);  // It may have succeeded just now.
  if (files.empty()) throw Refusal(Fault::not_found, "the job has no output of that name");
  return files;
}

}  // namespace

HttpResponse post_job(const Call& call) {
  const std::string key = call.request.header("Idempotency-Key").value_or("");
  if (key.size() > longest_idempotency_key) {
    throw Refusal(Fault::bad_request, "an Idempotency-Key has at most 255 characters");
  }
  const ReceivedScene scene = ReceivedScene::from(call);
  const Inspection found = scene.inspect(call);
  // A stored job brings its input into memory itself.
  const Needs needs =
      call.service.place({found.needs.lane, found.needs.memory + scene.submission.size()});

  std::string header;
  const JobRecord job =
      call.service.store->submit({.owner = call.owner,
                                  .input = scene.submission.stored(header),
                                  .needs = needs,
                                  .output_bytes = found.output_bytes,
                                  .assets = found.assets,
                                  .warnings = found.warnings,
                                  .idempotency_key = key,
                                  .fingerprint = key.empty() ? "" : scene.submission.fingerprint(),
                                  .parts = found.parts,
                                  .terms = call.service.terms()});
  HttpResponse response = json_response(job_document(job), 202);
  response.headers.emplace_back("Location", job_url(job.id));
  return response;
}

HttpResponse get_jobs(const Call& call) {
  JobQuery query;
  query.status = status_parameter(call);
  query.cursor = number_parameter(call, "cursor", 0, std::numeric_limits<std::int64_t>::max());
  query.limit = number_parameter(call, "limit", 1, most_jobs_a_page).value_or(query.limit);
  return json_response(job_page_document(call.service.store->list_jobs(call.owner, query), query));
}

HttpResponse get_job(const Call& call) {
  const Seconds wait(number_parameter(call, "wait", 0, longest_wait_seconds).value_or(0));
  const auto is_wanted = [&] { return call.may_wait_on(); };
  return json_response(job_document(
      found_job(call.service.store->find_job(call.owner, call.arguments[0], wait, is_wanted))));
}

HttpResponse get_job_output(const Call& call) {
  const StoredFile file = outputs_of_job(call, call.arguments[1]).front();
  return download_file(file, media_type(file.name));
}

HttpResponse get_job_outputs(const Call& call) {
  return download_zip(call.arguments[0] + ".zip", outputs_of_job(call, std::nullopt));
}

HttpResponse get_job_preview(const Call& call) {
  std::optional<std::string> png = call.service.store->find_preview(call.owner, call.arguments[0]);
  if (!png) {
    throw Refusal(Fault::conflict,
                  has_ended(named_job(call).status)
                      ? "the job has ended, and its preview with it"
                      : "the job has no preview: only radiosity makes one, once it runs");
  }
  HttpResponse response = download_named("preview.png", "image/png");
  response.headers.emplace_back("Cache-Control", "no-store");
  response.body = std::move(*png);
  return response;
}

HttpResponse post_job_cancel(const Call& call) {
  const bool had_ended = has_ended(named_job(call).status);
  const JobRecord job = found_job(call.service.store->cancel_job(call.owner, call.arguments[0]));
  if (!had_ended && job.status == JobStatus::cancelled) {
    call.service.metrics.count_ended_job(job.status);
  }
  return json_response(job_document(job));
}

HttpResponse delete_job(const Call& call) {
  if (!call.service.store->remove_job(call.owner, call.arguments[0])) throw no_such_job();
  return {204};
}

}  // namespace lambert::server
