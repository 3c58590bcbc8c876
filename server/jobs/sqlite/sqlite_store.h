#pragma once

#include <array>
#include <condition_variable>
#include <map>
#include <mutex>

#include "server/jobs/sqlite/data_folder.h"
#include "server/jobs/store.h"

namespace lambert::server {

/// The store of a single server: records in SQLite, and the bytes in files beside it.
class SqliteStore : public Store {
 public:
  /// Makes the folder if need be, and queues again the jobs that a crash interrupted.
  SqliteStore(const std::string& folder, const StoreSettings& settings);

  bool is_shared() const override { return false; }
  std::uint64_t budget() const override { return settings_.disk_budget; }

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
  class HeldJob;

  /// Claims need not outlive the process, so they are not in the database.
  struct Hold {
    double progress = 0;
    bool wanted = true;
    std::optional<std::string> preview;
  };

  void recover_from_crash();
  std::optional<JobRecord> admit(DataFolder::Change& change, const NewJob& job,
                                 std::uint64_t room) const;
  std::optional<JobRecord> job_now(const std::string& owner, const std::string& id) override;
  void add_progress(JobRecord& job);
  std::unique_ptr<Claim> claim_now(Lane lane);
  void announce_end(const std::string& id);
  void announce_work(Lane lane);
  void expire_assets(Moment before);

  const StoreSettings settings_;
  DataFolder folder_;

  std::mutex mutex_;  ///< For what follows. It is never taken while a Reading is open.
  std::map<std::string, Hold> holds_;
  std::array<std::string, 2> last_owner_served_;
  std::array<std::condition_variable_any, 2> work_arrived_;
};

}  // namespace lambert::server
