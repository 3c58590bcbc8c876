#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/bytes.h"
#include "server/base/failure.h"
#include "server/base/ticker.h"
#include "server/jobs/needs.h"

// Where jobs, their results and assets are kept. Everything belongs to an owner, and to any other
// owner it does not exist. A change that has returned survives a crash.

namespace lambert::server {

using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

inline Moment this_moment() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

enum class JobStatus { queued, running, succeeded, failed, cancelled };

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

struct FileView {
  std::string_view name;
  std::string_view bytes;
};

struct StoredFile {
  std::string name;
  std::uint64_t size = 0;
  ByteSource copy_to;  ///< Gives all of the file or throws, even if it is deleted meanwhile.

  std::string read() const {
    std::string bytes;
    bytes.reserve(size + 64);  // Parsers like to read a little past the end.
    copy_to([&](std::string_view piece) { bytes += piece; });
    return bytes;
  }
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

/// One runner's hold on an unfinished job. Unless the job has ended by the time that this is
/// destroyed, it can be claimed again. `renew` may be called while another member runs.
class Claim {
 public:
  virtual ~Claim() = default;

  virtual const std::string& id() const = 0;
  virtual const std::string& owner() const = 0;
  virtual Needs needs() const = 0;

  /// Marks the job as running, forgets any outputs so far, and returns its input. Returns nothing
  /// if the job has been cancelled or removed.
  virtual std::optional<std::vector<StoredFile>> start() = 0;
  /// False once the job has been cancelled or removed.
  virtual bool renew(double progress) = 0;
  /// Replaces the picture so far, which lasts only while the job runs.
  virtual void show_preview(std::string png) = 0;
  /// Nobody sees it before `succeed`.
  virtual void add_output(std::string_view name, std::string_view bytes) = 0;

  // These do nothing to a job that has been cancelled or removed.
  virtual void succeed(const std::vector<std::string>& warnings) = 0;
  virtual void fail(const Failure& failure) = 0;
  virtual void requeue(Needs needs) = 0;
};

struct StoreSettings {
  std::size_t queue_limit = 1000;
  std::uint64_t disk_budget = 20 * gibibyte;
  Seconds retention = std::chrono::hours(24);
};

/// Every member is thread-safe. Those that add something throw Refusal when there is no room.
class Store {
 public:
  /// A job that was running in this many crashes is taken to cause them.
  static constexpr int crashes_allowed = 3;

  struct Usage {
    std::uint64_t queued = 0;
    std::uint64_t running = 0;
    std::uint64_t bytes = 0;  ///< With the room that is set aside.
  };

  virtual ~Store() = default;

  /// Returns the earlier job if the idempotency key has been used for the same request.
  virtual JobRecord submit(const NewJob& job) = 0;
  /// Waits up to `patience` for the job to end.
  virtual std::optional<JobRecord> find_job(const std::string& owner, const std::string& id,
                                            Seconds patience) = 0;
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
};

}  // namespace lambert::server
