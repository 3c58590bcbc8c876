#include "server/server.h"

#include "renderer/base/parallel.h"
#include "renderer/simd/instruction_set.h"
#include "server/base/machine.h"
#include "server/claimed_work.h"
#include "server/jobs/redis/url.h"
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

void log_start(const Service& service) {
  const Settings& settings = service.settings;
  const std::string url = service.listener ? "http://" + service.listener->address().text() : "";
  const std::string redis = settings.redis.empty() ? "" : redis::Url::parse(settings.redis).text();
  service.log.write(Log::Level::info, settings.is_worker ? "working" : "listening",
                    {{"url", url},
                     {"redis", redis},
                     {"data_dir", settings.data_dir},
                     {"workers", static_cast<double>(settings.workers)},
                     {"threads", static_cast<double>(settings.threads)},
                     {"simd", instruction_set_in_use()},
                     {"memory_budget", size_text(settings.memory_budget)},
                     {"disk_budget", settings.is_worker ? "" : size_text(service.store->budget())},
                     {"key_file", service.access.key_file()}});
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
      if (!service.settings.is_worker) service.store->expire(this_moment());
      const bool is_resting = !was_asked.exchange(false) && service.pool.is_idle();
      if (is_resting || resident_memory() > service.settings.slow_job_memory()) {
        return_freed_memory();
      }
    } catch (...) {
      service.log.write_store_failure(failure_of(std::current_exception()));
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
  if (service.listener) service.listener->start(http_settings(service, state_->was_asked));
  log_start(service);
}

Server::~Server() {
  stop([] { return true; });
}

const Address& Server::address() const { return state_->service.listener->address(); }
const std::string& Server::new_api_key() const { return state_->service.access.new_key(); }

void Server::stop(const std::function<bool()>& hurry) {
  using Clock = std::chrono::steady_clock;
  Service& service = state_->service;
  if (service.stage != Service::Stage::serving) return;
  service.log.write(Log::Level::info, "stopping");
  service.stage = Service::Stage::draining;
  state_->runner.stop_taking_jobs();

  const auto end = Clock::now() + Seconds(service.settings.grace);
  while ((!service.pool.is_idle() || service.errands > 0) && Clock::now() < end && !hurry()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  service.pool.stop();
  service.stage = Service::Stage::stopped;

  const Seconds left = hurry() ? Seconds::zero() : Seconds(end - Clock::now());
  if (service.listener) service.listener->stop(std::max(left, Seconds(1)));
}

}  // namespace lambert::server
