#include "server/service.h"

#include <algorithm>

#include "server/base/machine.h"
#include "server/jobs/redis/redis_store.h"
#include "server/jobs/sqlite/sqlite_store.h"

namespace lambert::server {
namespace {

Settings within_the_machine(Settings settings) {
  settings.limits.body_bytes = std::min(settings.limits.body_bytes, settings.transfer_memory());

  // A connection may hold a file open beside its socket, and a thread's worth of memory.
  constexpr std::uint64_t connection_memory = 256 * kibibyte;
  const std::uint64_t connections =
      std::min(raise_descriptor_limit() * 2 / 5, settings.memory_budget / 2 / connection_memory);
  settings.max_connections = static_cast<int>(
      std::clamp<std::uint64_t>(connections, 1, std::max(1, settings.max_connections)));
  return settings;
}

StoreSettings store_settings(const Settings& settings) {
  return {.queue_limit = static_cast<std::size_t>(settings.queue_limit),
          .disk_budget = settings.disk_budget,
          .retention = Seconds(settings.retention)};
}

void record_reclaimed_part(Service& service, const std::string& id, JobStatus status) {
  service.metrics.count_reclaimed_part();
  if (has_ended(status)) service.metrics.count_ended_job(status);
  service.log.write(Log::Level::error, "reclaimed", {{"id", id}, {"status", name_of(status)}});
}

/// It may use those of the service's members that come before the store.
std::unique_ptr<Store> open_store(Service& service) {
  const Settings& settings = service.settings;
  if (settings.redis.empty()) {
    return std::make_unique<SqliteStore>(settings.data_dir, store_settings(settings));
  }
  const RedisSettings redis{.url = redis::Url::parse(settings.redis),
                            .lease = Seconds(settings.lease),
                            .allow_loss = settings.allow_lossy_redis,
                            .reclaimed = std::bind_front(record_reclaimed_part, std::ref(service))};
  if (!settings.is_worker && settings.api_keys.empty() && !settings.no_auth &&
      !service.listener->address().is_loopback()) {
    throw std::invalid_argument(
        "others can reach this server, and with --redis it cannot make a key of its own, since all "
        "servers must agree; give LAMBERT_API_KEYS or --api-keys-file, or --no-auth behind a "
        "gateway");
  }
  auto store = std::make_unique<RedisStore>(redis, store_settings(settings));
  if (!settings.allow_lossy_redis && store->answers_before_saving()) {
    service.log.write(
        Log::Level::info, "warning",
        {{"detail",
          "without appendfsync always, a crash of Redis may lose the jobs of its last "
          "seconds"}});
  }
  return store;
}

std::unique_ptr<Listener> listener_for(const Settings& settings) {
  if (settings.is_worker && settings.listen.empty()) return nullptr;
  return std::make_unique<Listener>(Address::parse(settings.listen));
}

/// A server that hands its work on still reads scenes, to check them.
PoolSettings pool_settings(const Settings& settings) {
  return {.workers = settings.workers > 0 ? settings.workers : settings.threads,
          .threads = settings.threads,
          .queue_limit = static_cast<std::size_t>(settings.queue_limit),
          .quick_memory = settings.quick_job_memory(),
          .slow_memory = settings.slow_job_memory(),
          .time_limit = Seconds(settings.time_limit)};
}

}  // namespace

Service::Service(const Settings& wanted)
    : settings(within_the_machine(wanted)),
      log(settings.log_format),
      listener(listener_for(settings)),
      store(open_store(*this)),
      access(settings, listener ? listener->address() : Address()),
      // Twice the output of a job: there is room for the largest answer, even in base64.
      transfers{Budget(settings.transfer_memory()),
                Budget(2 * settings.limits.output_bytes + mebibyte), settings.data_dir},
      pipeline(*store, settings.cache_memory()),
      pool(pool_settings(settings)) {}

void Service::require_serving() const {
  if (stage != Stage::serving) throw server_is_stopping();
}

}  // namespace lambert::server
