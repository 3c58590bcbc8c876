#include "server/server.h"

#include "renderer/base/parallel.h"
#include "renderer/simd/instruction_set.h"
#include "server/base/machine.h"
#include "server/jobs/job_runner.h"
#include "server/routes/router.h"
#include "server/service.h"

namespace lambert::server {
namespace {

/// oneTBB starts its threads when they are first needed, and they would inherit the low priority of
/// a slow worker that needed them.
void start_shared_threads(int threads) {
  parallel_tasks(2 * static_cast<std::size_t>(threads), Control(),
                 [](std::size_t) { std::this_thread::sleep_for(std::chrono::milliseconds(1)); });
}

void log_store_failure(const Log& log, const Failure& failure) {
  log.write(Log::Level::error, "store", {{"detail", failure.detail}, {"cause", failure.cause}});
}

std::vector<std::string> render_stored_job(Service& service, Claim& claim,
                                           const std::vector<StoredFile>& input, Slot& slot) {
  const Report report = service.pipeline.render(
      Submission::from_stored(input), claim.owner(), slot,
      [&](const std::string& name, const std::string& bytes) { claim.add_output(name, bytes); },
      [&](std::string png) { claim.show_preview(std::move(png)); });
  service.metrics.observe_phases(slot.time_waited(), report.timings);
  return report.warnings;
}

void record_ended_job(Service& service, const std::string& id,
                      const std::optional<Failure>& failure) {
  service.metrics.count_ended_job(failure ? JobStatus::failed : JobStatus::succeeded);
  if (!failure) {
    service.log.write(Log::Level::info, "job", {{"id", id}, {"status", "succeeded"}});
    return;
  }
  service.log.write(
      failure->cause.empty() ? Log::Level::info : Log::Level::error, "job",
      {{"id", id}, {"status", "failed"}, {"detail", failure->detail}, {"cause", failure->cause}});
}

JobRunner::Hooks runner_hooks(Service& service) {
  return {.work = std::bind_front(render_stored_job, std::ref(service)),
          .ended = std::bind_front(record_ended_job, std::ref(service)),
          .store_failed = std::bind_front(log_store_failure, std::cref(service.log))};
}

HttpSettings http_settings(Service& service, std::atomic<bool>& was_asked) {
  return {.body_limit = service.settings.limits.body_bytes,
          .body_memory = &service.transfers.memory,
          .max_connections = static_cast<std::size_t>(service.settings.max_connections),
          .client_timeout = Seconds(service.settings.client_timeout),
          .answer = std::bind_front(route, std::ref(service)),
          .record = [&](const Exchange& exchange) {
            if (exchange.method == "POST") was_asked = true;
            service.metrics.count_exchange(exchange);
            service.log.write(exchange);
          }};
}

}  // namespace

struct Server::State {
  explicit State(const Settings& settings)
      : service(settings),
        runner(*service.store, service.pool, settings.workers, runner_hooks(service)) {}

  /// Expires what is old, and gives memory back when it is not about to be used again.
  void tidy() {
    try {
      service.store->expire(this_moment());
      const bool is_resting = !was_asked.exchange(false) && service.pool.is_idle();
      if (is_resting || resident_memory() > service.settings.slow_job_memory()) {
        return_freed_memory();
      }
    } catch (...) {
      log_store_failure(service.log, failure_of(std::current_exception()));
    }
  }

  Service service;
  JobRunner runner;
  std::atomic<bool> was_asked = false;
  std::jthread housekeeper =
      every(Seconds(std::min(5.0, service.settings.retention / 2)), [this] { tidy(); });
};

Server::Server(const Settings& settings) {
  start_shared_threads(settings.threads);
  state_ = std::make_unique<State>(settings);
  Service& service = state_->service;
  service.listener.start(http_settings(service, state_->was_asked));
  service.log.write(Log::Level::info, "listening",
                    {{"url", "http://" + address().text()},
                     {"data_dir", settings.data_dir},
                     {"workers", static_cast<double>(settings.workers)},
                     {"threads", static_cast<double>(settings.threads)},
                     {"simd", instruction_set_in_use()},
                     {"memory_budget", size_text(settings.memory_budget)},
                     {"key_file", service.access.key_file()}});
}

Server::~Server() {
  stop([] { return true; });
}

const Address& Server::address() const { return state_->service.listener.address(); }
const std::string& Server::new_api_key() const { return state_->service.access.new_key(); }

void Server::stop(const std::function<bool()>& hurry) {
  using Clock = std::chrono::steady_clock;
  Service& service = state_->service;
  if (service.stage != Service::Stage::serving) return;
  service.log.write(Log::Level::info, "stopping");
  service.stage = Service::Stage::draining;
  state_->runner.stop_taking_jobs();

  const auto end = Clock::now() + Seconds(service.settings.grace);
  while (!service.pool.is_idle() && Clock::now() < end && !hurry()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  service.pool.stop();
  service.stage = Service::Stage::stopped;

  const Seconds left = hurry() ? Seconds::zero() : Seconds(end - Clock::now());
  service.listener.stop(std::max(left, Seconds(1)));
}

}  // namespace lambert::server
