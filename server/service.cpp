#include "server/service.h"

#include <algorithm>

#include "server/base/machine.h"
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

PoolSettings pool_settings(const Settings& settings) {
  return {.workers = settings.workers,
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
      listener(Address::parse(settings.listen)),
      store(std::make_unique<SqliteStore>(settings.data_dir, store_settings(settings))),
      access(settings, listener.address()),
      // Twice the output of a job: there is room for the largest answer, even in base64.
      transfers{Budget(settings.transfer_memory()),
                Budget(2 * settings.limits.output_bytes + mebibyte), settings.data_dir},
      pipeline(*store, settings.limits, settings.cache_memory()),
      pool(pool_settings(settings)) {}

void Service::require_serving() const {
  if (stage != Stage::serving) throw server_is_stopping();
}

void Service::run_for(const HttpRequest& request, const Task& task) {
  pool.run(task, [&](const TaskState& /*state*/) { return !request.caller_has_left(); });
}

}  // namespace lambert::server
