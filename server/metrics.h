#pragma once

#include <memory>
#include <string>

#include "api/job.h"
#include "server/http/message.h"
#include "server/jobs/store.h"

namespace lambert::server {

struct Service;

/// What /metrics shows. No label ever holds a user's text.
class Metrics {
 public:
  Metrics();
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;
  ~Metrics();

  void count_exchange(const Exchange& exchange);
  void count_ended_job(JobStatus status);
  void count_started_part();
  void count_reclaimed_part();
  void observe_phases(Seconds queued, const Timings& timings);

  /// In Prometheus's text format, with the service's present state.
  std::string text(Service& service) const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace lambert::server
