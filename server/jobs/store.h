#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/jobs/claim.h"
#include "server/jobs/job_watchers.h"

// Where jobs, their results and assets are kept. Everything belongs to an owner, and to any other
// owner it does not exist. A change that has returned survives a crash.

namespace lambert::server {

using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

inline Moment this_moment() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

enum class JobStatus { queued, running, succeeded, failed, cancelled };

inline constexpr std::array<std::string_view, 5> job_status_names{"queued", "running", "succeeded",
                                                                  "failed", "cancelled"};

inline std::string_view name_of(JobStatus status) {
  return job_status_names.at(static_cast<std::size_t>(status));
}

inline bool has_ended(JobStatus status) { return status > JobStatus::running; }

struct JobRecord {
  std::string id;
  JobStatus status = JobStatus::queued;
  double progress = 0;
  Moment created;
  std::optional<Moment> started;
  std::optional<Moment> finished;
  std::vector<std::string> outputs;  ///< Their names, once it has succeeded.
  std::vector<std::string> warnings;
  std::optional<Failure> failure;
};

struct NewJob {
  std::string owner;
  std::vector<FileView> input;
  Needs needs{};
  std::uint64_t output_bytes = 0;  ///< Room for this much is set aside.
  std::vector<std::string> assets{};
  std::vector<std::string> warnings{};
  std::string idempotency_key{};  ///< It may be empty.
  std::string fingerprint{};      ///< Tells a repeated request from another with the same key.

  // Only a shared store heeds these.
  std::size_t parts = 1;
  /// Such a job goes before the others, is in no list, has a small budget apart, and is removed by
  /// itself some seconds after the last look at it.
  bool caller_waits = false;
  Terms terms{};
};

struct JobQuery {
  std::optional<JobStatus> status{};
  std::optional<std::int64_t> cursor{};  ///< The `next` of the page before.
  int limit = 50;
};

struct JobPage {
  std::vector<JobRecord> jobs;  ///< The newest first.
  std::optional<std::int64_t> next;
};

struct StoreSettings {
  std::size_t queue_limit = 1000;
  std::uint64_t disk_budget = 20 * gibibyte;
  Seconds retention = std::chrono::hours(24);

  /// An asset's use is noted at most this often: each note makes a render wait for a disk.
  Seconds step_of_use() const { return retention / 1000; }
};

/// Every member is thread-safe. Those that add something throw Refusal when there is no room.
class Store {
 public:
  /// A job that was running in this many crashes is taken to cause them.
  static constexpr int crashes_allowed = 3;

  struct Usage {
    std::uint64_t queued = 0;
    std::uint64_t bytes = 0;    ///< With the room that is set aside.
    std::uint64_t backlog = 0;  ///< Unfinished jobs, with each unfinished part counted.
  };

  virtual ~Store() = default;

  /// Whether other processes work from it too.
  virtual bool is_shared() const = 0;
  /// In bytes. It may be less than the settings asked for.
  virtual std::uint64_t budget() const = 0;

  /// Returns the earlier job if the idempotency key has been used for the same request.
  virtual JobRecord submit(const NewJob& job) = 0;
  /// Waits up to `patience` for the job to end, and asks some ten times a second whether to go on.
  std::optional<JobRecord> find_job(const std::string& owner, const std::string& id,
                                    Seconds patience = {},
                                    const std::function<bool()>& is_still_wanted = {});
  virtual JobPage list_jobs(const std::string& owner, const JobQuery& query) = 0;
  /// None unless the job has succeeded. With a name: that one at most.
  virtual std::vector<StoredFile> open_outputs(const std::string& owner, const std::string& id,
                                               const std::optional<std::string>& name) = 0;
  /// None unless the job is running and has shown one.
  virtual std::optional<std::string> find_preview(const std::string& owner,
                                                  const std::string& id) = 0;
  /// A job that has ended stays as it is.
  virtual std::optional<JobRecord> cancel_job(const std::string& owner, const std::string& id) = 0;
  virtual bool remove_job(const std::string& owner, const std::string& id) = 0;

  /// Waits for a job of that lane, or returns null when asked to stop. Owners take turns.
  virtual std::unique_ptr<Claim> claim(Lane lane, const std::stop_token& stop) = 0;

  virtual void put_asset(const std::string& owner, const std::string& id,
                         const std::vector<FileView>& files) = 0;
  /// None if there is no such asset. This counts as a use of it.
  virtual std::vector<StoredFile> open_asset(const std::string& owner, const std::string& id) = 0;
  /// Throws Refusal while an unfinished job names it.
  virtual bool remove_asset(const std::string& owner, const std::string& id) = 0;

  /// Removes the jobs that ended, and the assets last used, longer than the retention before `now`.
  /// An asset stays while any job names it.
  virtual void expire(Moment now) = 0;
  virtual Usage usage() = 0;

 protected:
  JobWatchers& watchers() { return watchers_; }
  /// The id stands for the bytes, but names are kept from the latest upload: they may tell a
  /// format.
  bool has_asset(const std::string& owner, const std::string& id,
                 const std::vector<FileView>& files);

 private:
  virtual std::optional<JobRecord> job_now(const std::string& owner, const std::string& id) = 0;

  JobWatchers watchers_;
};

}  // namespace lambert::server
