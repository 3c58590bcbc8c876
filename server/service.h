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
  /// Runs a task in the pool for a caller who waits, and cancels it if the caller leaves.
  void run_for(const HttpRequest& request, const Task& task);

  const Settings settings;  ///< Those in force: a small machine lowers some limits.
  const Log log;
  Metrics metrics;
  Listener listener;
  const std::unique_ptr<Store> store;
  const Access access;
  TransferSpace transfers;
  Pipeline pipeline;
  WorkerPool pool;
  std::atomic<Stage> stage = Stage::serving;
};

}  // namespace lambert::server
