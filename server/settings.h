#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/limits.h"
#include "server/base/bytes.h"

namespace lambert::server {

enum class LogFormat { text, json, none };

/// How a server or a worker is set up. Times are in seconds. docs/deployment.md explains each.
struct Settings {
  std::string listen = "127.0.0.1:8080";  ///< A worker may leave it empty.
  std::string data_dir;
  int threads = 1;
  int workers = 1;  ///< With none, it hands all work on through Redis.

  std::string redis;  ///< A URL, which may hold a password. Without one, the store is SQLite.
  bool allow_lossy_redis = false;
  double lease = 15;
  bool is_worker = false;  ///< It takes work from Redis alone, and answers only probes.

  std::vector<std::string> api_keys;
  bool no_auth = false;

  Limits limits;
  int queue_limit = 1000;
  int max_connections = 4000;
  std::uint64_t memory_budget = gibibyte;
  std::uint64_t disk_budget = 20 * gibibyte;
  double time_limit = 300;
  double retention = 24 * 3600;
  double client_timeout = 30;
  double grace = 8;  ///< Docker waits ten seconds before it kills.

  LogFormat log_format = LogFormat::text;

  // The memory budget is shared out in fixed parts, so that no use of it can starve another.
  std::uint64_t slow_job_memory() const { return memory_budget / 2; }
  std::uint64_t transfer_memory() const { return memory_budget / 4; }
  std::uint64_t quick_job_memory() const { return memory_budget / 8; }
  std::uint64_t cache_memory() const { return memory_budget / 8; }
};

}  // namespace lambert::server
