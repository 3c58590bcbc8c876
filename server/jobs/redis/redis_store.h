#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "server/jobs/redis/client.h"
#include "server/jobs/store.h"

namespace lambert::server {

struct RedisSettings {
  redis::Url url;
  /// A worker that is silent for this long counts as dead.
  Seconds lease{15};
  bool allow_loss = false;
  /// Hears of each job that this process has taken back from a dead worker, and of its status now.
  std::function<void(const std::string& id, JobStatus)> reclaimed = [](const auto&, auto) {};
};

/// The arguments with which the script takes back the parts whose lease is that old.
redis::Arguments reclaiming_after(Seconds lease);

/// The store that many processes share. Each change is one command of the script in lua/, whose
/// first file shows the keys. While Redis is away, members throw Refusal.
class RedisStore : public Store {
 public:
  /// Throws if Redis does not answer within a few seconds, or is not fit for the purpose.
  RedisStore(const RedisSettings& redis, const StoreSettings& settings);

  bool is_shared() const override { return true; }
  std::uint64_t budget() const override { return settings_.disk_budget; }
  /// Whether Redis says that it may answer before a change is on its disk.
  bool answers_before_saving();

  JobRecord submit(const NewJob& job) override;
  JobPage list_jobs(const std::string& owner, const JobQuery& query) override;
  std::vector<StoredFile> open_outputs(const std::string& owner, const std::string& id,
                                       const std::optional<std::string>& name) override;
  std::optional<std::string> find_preview(const std::string& owner, const std::string& id) override;
  std::optional<JobRecord> cancel_job(const std::string& owner, const std::string& id) override;
  bool remove_job(const std::string& owner, const std::string& id) override;

  std::unique_ptr<Claim> claim(Lane lane, const std::stop_token& stop) override;

  void put_asset(const std::string& owner, const std::string& id,
                 const std::vector<FileView>& files) override;
  std::vector<StoredFile> open_asset(const std::string& owner, const std::string& id) override;
  bool remove_asset(const std::string& owner, const std::string& id) override;

  void expire(Moment now) override;
  Usage usage() override;

 private:
  class HeldPart;

  std::optional<JobRecord> job_now(const std::string& owner, const std::string& id) override;
  redis::Answer run_on(const std::string& command, const std::string& owner, const std::string& id);
  std::unique_ptr<Claim> claim_now(Lane lane, const std::stop_token& stop);
  void hear_of_ended_jobs(const std::stop_token& stop);
  void sweep();

  const RedisSettings redis_;
  StoreSettings settings_;
  std::shared_ptr<redis::Client> client_;

  const std::string worker_name_;  ///< New at each start.
  std::atomic<std::uint64_t> claims_made_ = 0;
  /// One thread a lane waits in Redis, and the others behind it here.
  std::array<Permits, 2> doors_{Permits(1), Permits(1)};

  std::once_flag hearing_;  ///< Workers never ask after a job, and need not hear of them all.
  std::jthread hearer_;
  std::jthread sweeper_;
};

}  // namespace lambert::server
