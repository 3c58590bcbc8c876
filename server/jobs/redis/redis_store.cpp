// The store as a whole: its opening and its upkeep.

#include "server/jobs/redis/redis_store.h"

#include "server/base/digest.h"
#include "server/jobs/redis/setup.h"
#include "server/jobs/redis/values.h"
#include "server/jobs/refusals.h"

namespace lambert::server {
namespace {

constexpr std::uint64_t redis_format = 1;
constexpr Seconds patience_at_start{3};
constexpr Seconds between_tries_to_connect{0.1};

/// Redis may have been started at the same moment as this process.
redis::Setup await_redis(const redis::Url& url) {
  const auto end = std::chrono::steady_clock::now() + patience_at_start;
  while (true) {
    try {
      redis::Connection connection(url);
      connection.ask({"EXISTS", "lambert:totals"});  // INFO answers even while it loads.
      return redis::Setup::from_info(connection.ask({"INFO"}).text);
    } catch (const redis::LoginRefused& refused) {
      throw std::runtime_error(refused.cause());
    } catch (const redis::Away& away) {
      if (std::chrono::steady_clock::now() > end) throw std::runtime_error(away.cause());
      std::this_thread::sleep_for(between_tries_to_connect);
    }
  }
}

}  // namespace

redis::Arguments reclaiming_after(Seconds lease) {
  const Failure failure = too_many_crashes();
  return {{"lease", redis::milliseconds_text(lease)},
          {"crashes_allowed", std::to_string(Store::crashes_allowed)},
          {"fault", std::to_string(static_cast<int>(failure.fault))},
          {"detail", failure.detail}};
}

RedisStore::RedisStore(const RedisSettings& redis, const StoreSettings& settings)
    : redis_(redis), settings_(settings), worker_name_(random_hex(12)) {
  const std::string it = "the Redis at " + redis.url.text() + " ";
  const redis::Setup setup = await_redis(redis.url);
  if (!setup.why_unusable.empty()) throw std::runtime_error(it + setup.why_unusable);
  if (!setup.why_lossy.empty() && !redis.allow_loss) {
    throw std::runtime_error(it + "would lose accepted jobs: " + setup.why_lossy +
                             "; --allow-lossy-redis accepts that");
  }
  // The other half is for what the budget does not count, and for rewriting the append-only file.
  if (setup.memory > 0) settings_.disk_budget = std::min(settings.disk_budget, setup.memory / 2);

  client_ = std::make_shared<redis::Client>(redis.url);
  if (client_->run("format", {{"version", std::to_string(redis_format)}}).count() > redis_format) {
    throw std::runtime_error(it + "holds the jobs of a newer Lambert");
  }
  sweeper_ = every(redis.lease / 10, [this] { sweep(); });
}

bool RedisStore::answers_before_saving() {
  try {
    const redis::Answer when = client_->ask({"CONFIG", "GET", "appendfsync"});
    return when["appendfsync"].text != "always";
  } catch (const std::runtime_error&) {
    return false;
  }
}

redis::Answer RedisStore::run_on(const std::string& command, const std::string& owner,
                                 const std::string& id) {
  return client_->run(command, {{"owner", owner}, {"id", id}});
}

void RedisStore::sweep() {
  try {
    const redis::Answer reclaimed = client_->run("sweep", reclaiming_after(redis_.lease));
    for (const redis::Answer& job : reclaimed.items) {
      redis_.reclaimed(job["id"].text, redis::status_from(job["status"]));
    }
  } catch (const std::exception&) {
    return;  // Those who need Redis report its faults. The next sweep comes soon.
  }
}

void RedisStore::hear_of_ended_jobs(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      redis::Connection connection(redis_.url);
      const std::stop_callback interrupt(stop, [&] { connection.cut(); });
      connection.ask({"SUBSCRIBE", "lambert:ended"});
      watchers().wake_all();  // Any job may have ended while nobody listened.
      while (true) watchers().wake(connection.listen().items.at(2).text);
    } catch (const std::exception&) {
      sleep_unless_stopped(stop, Seconds(1));
    }
  }
}

void RedisStore::expire(Moment now) {
  const std::string before = redis::milliseconds_text(now.time_since_epoch() - settings_.retention);
  // In batches, so that others get their turn in between.
  while (client_->run("expire_jobs", {{"before", before}}).count() > 0) {
  }
  for (std::string kept = "0";;) {
    const redis::Answer batch = client_->run("expire_assets", {{"before", before}, {"kept", kept}});
    if (batch["seen"].count() == 0) return;
    kept = batch["kept"].text;
  }
}

Store::Usage RedisStore::usage() {
  const redis::Answer totals = client_->run("usage", {});
  return {totals["queued"].count(), totals["bytes"].count(), totals["backlog"].count()};
}

}  // namespace lambert::server
