#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/limits.h"
#include "server/base/failure.h"
#include "server/base/ticker.h"
#include "server/jobs/files.h"
#include "server/jobs/needs.h"

namespace lambert::server {

/// The limits of the server that accepted a job, which hold wherever it runs.
struct Terms {
  Limits limits{};
  Seconds time_limit{300};
};

/// A job may have several parts, which are claimed apart. When all have succeeded there comes one
/// more, the closing part, whose input is what they gave `succeed`, in their order.
struct Part {
  std::size_t index = 0;
  std::size_t count = 1;

  bool is_whole() const { return count == 1; }
  bool is_closing() const { return index == count; }
};

struct Assignment {
  std::string id;
  std::string owner;
  Needs needs{};
  Part part{};
  bool caller_waits = false;
  std::optional<Terms> terms{};  ///< None from a store that has only one server.
};

/// One runner's hold on an unfinished job, or on a part of one. Unless that has ended by the time
/// that this is destroyed, it can be claimed again. `renew` may be called while another member
/// runs.
///
/// The hold is lost if the job is cancelled or removed, or a shared store takes the runner for
/// dead.
class Claim {
 public:
  explicit Claim(Assignment job) : job_(std::move(job)) {}
  virtual ~Claim() = default;

  const Assignment& job() const { return job_; }

  /// Marks the job as running, forgets any outputs so far, and returns its input. Returns nothing
  /// if the hold is lost.
  virtual std::optional<std::vector<StoredFile>> start() = 0;
  /// False once the hold is lost. Like `succeed`, it throws Refusal if the parts together have
  /// passed a limit.
  virtual bool renew(double progress) = 0;
  /// Replaces the picture so far, which lasts only while the job runs.
  virtual void show_preview(std::string png) = 0;
  /// Nobody sees it before the job has succeeded.
  virtual void add_output(std::string_view name, std::string_view bytes) = 0;

  // These do nothing if the hold is lost. The first two tell whether they ended the job.
  virtual bool succeed(const std::vector<std::string>& warnings) = 0;
  virtual bool fail(const Failure& failure) = 0;
  virtual void requeue(Needs needs) = 0;

 private:
  const Assignment job_;
};

}  // namespace lambert::server
