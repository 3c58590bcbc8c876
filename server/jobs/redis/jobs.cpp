// The store as callers see their jobs.

#include <set>

#include "server/base/digest.h"
#include "server/base/packed_list.h"
#include "server/jobs/redis/bundles.h"
#include "server/jobs/redis/redis_store.h"
#include "server/jobs/redis/values.h"
#include "server/jobs/refusals.h"

namespace lambert::server {
namespace {

/// A waiting caller's job outlasts a few missed looks, however short the lease.
constexpr Seconds least_life_unseen{5};

std::string distinct_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : std::set(words.begin(), words.end())) text += word + " ";
  return text;
}

redis::Arguments arguments_of(const NewJob& job, const StoreSettings& settings) {
  return {{"id", random_hex(16)},
          {"owner", job.owner},
          {"size", std::to_string(size_of(job.input))},
          {"lane", std::string(name_of(job.needs.lane))},
          {"memory", std::to_string(job.needs.memory)},
          {"output_bytes", std::to_string(job.output_bytes)},
          {"assets", distinct_words(job.assets)},
          {"warnings", pack_list(job.warnings)},
          {"idempotency_key", job.idempotency_key},
          {"fingerprint", job.fingerprint},
          {"parts", std::to_string(job.parts)},
          {"terms", redis::terms_text(job.terms)},
          {"time_limit", redis::milliseconds_text(job.terms.time_limit)},
          {"output_limit", std::to_string(job.terms.limits.output_bytes)},
          {"queue_limit", std::to_string(settings.queue_limit)},
          {"budget", std::to_string(settings.disk_budget)}};
}

}  // namespace

JobRecord RedisStore::submit(const NewJob& job) {
  redis::Arguments arguments = arguments_of(job, settings_);
  if (job.caller_waits) {
    arguments.emplace_back("caller",
                           redis::milliseconds_text(std::max(redis_.lease, least_life_unseen)));
  }
  // A large input is not sent only to be refused.
  redis::Answer answer;
  if (redis::Draft::is_large(size_of(job.input))) answer = client_->run("admit_job", arguments);
  if (!answer) {
    redis::Draft input(*client_, random_hex(16));
    for (const FileView& file : job.input) input.add(file);
    answer = input.keep("submit", std::move(arguments));
  }

  const std::string& refused = answer["refused"].text;
  if (refused == "key reused") throw idempotency_key_reused();
  if (refused == "queue full") throw queue_is_full();
  if (refused == "no room") throw over_budget(size_of(job.input) + job.output_bytes, budget());
  if (refused == "asset gone") throw asset_just_deleted(answer["detail"].text);
  return redis::job_from(answer).value_or(JobRecord());
}

std::optional<JobRecord> RedisStore::job_now(const std::string& owner, const std::string& id) {
  std::call_once(hearing_, [&] {
    hearer_ = std::jthread([this](const std::stop_token& stop) { hear_of_ended_jobs(stop); });
  });
  return redis::job_from(run_on("find_job", owner, id));
}

JobPage RedisStore::list_jobs(const std::string& owner, const JobQuery& query) {
  const redis::Answer answer = client_->run(
      "list_jobs", {{"owner", owner},
                    {"status", std::string(query.status ? name_of(*query.status) : "all")},
                    {"cursor", query.cursor ? std::to_string(*query.cursor) : "+inf"},
                    {"limit", std::to_string(query.limit)}});
  JobPage page;
  for (const redis::Answer& description : answer["jobs"].items) {
    page.jobs.push_back(redis::job_from(description).value_or(JobRecord()));
  }
  if (answer["next"]) page.next = static_cast<std::int64_t>(answer["next"].count());
  return page;
}

std::vector<StoredFile> RedisStore::open_outputs(const std::string& owner, const std::string& id,
                                                 const std::optional<std::string>& name) {
  return redis::open_bundles(client_, run_on("open_outputs", owner, id), name);
}

std::optional<std::string> RedisStore::find_preview(const std::string& owner,
                                                    const std::string& id) {
  redis::Answer png = run_on("find_preview", owner, id);
  if (!png) return std::nullopt;
  return std::move(png.text);
}

std::optional<JobRecord> RedisStore::cancel_job(const std::string& owner, const std::string& id) {
  return redis::job_from(run_on("cancel_job", owner, id));
}

bool RedisStore::remove_job(const std::string& owner, const std::string& id) {
  return static_cast<bool>(run_on("remove_job", owner, id));
}

}  // namespace lambert::server
