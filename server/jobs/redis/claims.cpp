// The store as runners see it.

#include "server/base/packed_list.h"
#include "server/jobs/redis/bundles.h"
#include "server/jobs/redis/redis_store.h"
#include "server/jobs/redis/values.h"
#include "server/jobs/refusals.h"

namespace lambert::server {
namespace {

/// A renewal also shows progress and learns of a cancellation, so it comes far more often than the
/// lease needs.
constexpr Seconds between_renewals{0.15};
constexpr Seconds between_tries_to_end{0.1};

std::vector<StoredFile> notes_as_files(const std::string& packed) {
  std::vector<StoredFile> files;
  for (const std::string& note : unpack_list(packed)) {
    files.push_back({"note", note.size(), [note](const ByteSink& sink) { sink(note); }});
  }
  return files;
}

}  // namespace

class RedisStore::HeldPart : public Claim {
 public:
  HeldPart(std::shared_ptr<redis::Client> client, Assignment assignment, std::string holder,
           std::stop_token stop)
      : Claim(std::move(assignment)),
        client_(std::move(client)),
        holder_(std::move(holder)),
        stop_(std::move(stop)) {}

  std::optional<std::vector<StoredFile>> start() override {
    outputs_ = std::make_unique<redis::Draft>(*client_, holder_, terms().time_limit);
    const redis::Answer answer = run("start");
    if (!answer) return std::nullopt;
    if (answer["notes"]) return notes_as_files(answer["notes"].text);
    return redis::open_bundles(client_, answer["input"]);
  }

  bool renew(double progress) override {
    const auto now = std::chrono::steady_clock::now();
    if (now - renewed_ < between_renewals) return is_wanted_;
    renewed_ = now;
    try {
      is_wanted_ =
          static_cast<bool>(checked(run("renew", {{"progress", std::to_string(progress)}})));
    } catch (const redis::Away&) {
      return is_wanted_;  // The work goes on, and may be handed in when Redis is back.
    }
    return is_wanted_;
  }

  void show_preview(std::string png) override {
    try {
      run("show_preview", {{"png", std::move(png)}});
    } catch (const redis::Away&) {
      return;
    }
  }

  void add_output(std::string_view name, std::string_view bytes) override {
    outputs_->add({name, bytes});
  }

  bool succeed(const std::vector<std::string>& warnings) override {
    const redis::Arguments arguments = naming_this({{"notes", pack_list(warnings)}});
    return ends_job([&] { return checked(outputs_->keep("succeed", arguments)); });
  }

  bool fail(const Failure& failure) override {
    const std::string fault = std::to_string(static_cast<int>(failure.fault));
    return ends_job([&] { return run("fail", {{"fault", fault}, {"detail", failure.detail}}); });
  }

  void requeue(Needs needs) override {
    ends_job([&] {
      return run("requeue", {{"lane", std::string(name_of(needs.lane))},
                             {"memory", std::to_string(needs.memory)}});
    });
  }

 private:
  Terms terms() const { return job().terms.value_or(Terms()); }

  redis::Arguments naming_this(redis::Arguments arguments) const {
    arguments.insert(
        arguments.end(),
        {{"id", job().id}, {"part", std::to_string(job().part.index)}, {"holder", holder_}});
    return arguments;
  }

  redis::Answer run(const std::string& command, redis::Arguments arguments = {}) const {
    return client_->run(command, naming_this(std::move(arguments)));
  }

  /// Only the store sees what the parts of a job come to together.
  redis::Answer checked(redis::Answer answer) const {
    const std::string& refused = answer["refused"].text;
    if (refused == "out of time") throw past_time_limit(terms().time_limit);
    if (refused == "too much output") {
      throw Refusal(Fault::too_large, "/outputs: the files are over the limit of " +
                                          std::to_string(terms().limits.output_bytes) + " bytes");
    }
    return answer;
  }

  /// Takes a claim's last step, and waits for Redis if need be: to fall silent would count as a
  /// crash. A step that was taken after all does nothing the second time.
  bool ends_job(const std::function<redis::Answer()>& step) const {
    while (true) {
      try {
        return static_cast<bool>(step()["ended"]);
      } catch (const redis::Away&) {
        if (!sleep_unless_stopped(stop_, between_tries_to_end)) throw;
      }
    }
  }

  const std::shared_ptr<redis::Client> client_;
  const std::string holder_;
  const std::stop_token stop_;
  std::unique_ptr<redis::Draft> outputs_;
  std::chrono::steady_clock::time_point renewed_;
  bool is_wanted_ = true;
};

std::unique_ptr<Claim> RedisStore::claim(Lane lane, const std::stop_token& stop) {
  std::unique_ptr<Claim> held = claim_now(lane, stop);
  if (held) return held;
  const Permits::Held door = doors_.at(static_cast<std::size_t>(lane)).take(stop);
  while (!held && !stop.stop_requested()) {
    // The bell only wakes one idle worker. If that one dies, another looks within a second.
    client_->block({"BLPOP", "lambert:bell:" + std::string(name_of(lane)), "1"}, stop);
    held = claim_now(lane, stop);
  }
  return held;
}

std::unique_ptr<Claim> RedisStore::claim_now(Lane lane, const std::stop_token& stop) {
  if (stop.stop_requested()) return nullptr;
  const std::string holder = worker_name_ + "-" + std::to_string(++claims_made_);
  const redis::Answer job =
      client_->run("claim", {{"lane", std::string(name_of(lane))}, {"holder", holder}});
  if (!job) return nullptr;
  const Assignment assignment{.id = job["id"].text,
                              .owner = job["owner"].text,
                              .needs = {lane, job["memory"].count()},
                              .part = {job["part"].count(), job["parts"].count()},
                              .caller_waits = static_cast<bool>(job["caller"]),
                              .terms = redis::terms_from(job["terms"].text)};
  return std::make_unique<HeldPart>(client_, assignment, holder, stop);
}

}  // namespace lambert::server
