#pragma once

#include <atomic>
#include <memory>

#include "server/base/spool.h"
#include "server/http/access.h"
#include "server/http/listener.h"
#include "server/jobs/store.h"
#include "server/jobs/worker_pool.h"
#include "server/log.h"
#include "server/metrics.h"
#include "server/render/pipeline.h"
#include "server/settings.h"

namespace lambert::server {

/// The parts of a server that its routes share.
struct Service {
  enum class Stage { serving, draining, stopped };

  explicit Service(const Settings& wanted);

  /// Throws Refusal once the server is shutting down.
  void require_serving() const;
  /// Throws Refusal if its workers could not hold that much. With none, it cannot tell.
  Needs place(Needs needs) const { return settings.workers > 0 ? pool.place(needs) : needs; }
  Terms terms() const { return {settings.limits, Seconds(settings.time_limit)}; }

  const Settings settings;  ///< Those in force: a small machine lowers some limits.
  const Log log;
  Metrics metrics;
  const std::unique_ptr<Listener> listener;  ///< A worker may have none.
  const std::unique_ptr<Store> store;
  const Access access;
  TransferSpace transfers;
  Pipeline pipeline;
  WorkerPool pool;
  std::atomic<Stage> stage = Stage::serving;
  std::atomic<int> errands = 0;  ///< Requests that have been handed on, and are waited for.
};

}  // namespace lambert::server
