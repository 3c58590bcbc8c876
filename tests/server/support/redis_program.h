#pragma once

#include <memory>
#include <set>

#include "server/jobs/redis/connection.h"
#include "tests/server/support/program.h"

namespace lambert::testing {

/// A Redis of the test's own, on the loopback interface, that saves each change before it answers.
/// LAMBERT_TEST_REDIS may name another program than `redis-server`, such as `valkey-server`.
class RedisProgram {
 public:
  /// The arguments are further settings, such as `--appendonly no`.
  explicit RedisProgram(std::vector<std::string> settings = {});

  int port() const { return port_; }
  std::string url() const { return "redis://127.0.0.1:" + std::to_string(port_); }

  void crash() { program_.reset(); }
  /// With the same port and files.
  void restart();

  server::redis::Answer ask(const server::redis::Command& command) const;
  std::set<std::string> keys(const std::string& pattern = "*") const;
  /// Whether nothing is left of any job or asset.
  bool is_clean() const { return keys() == std::set<std::string>{"lambert:totals"}; }

 private:
  bool try_to_start();

  const std::vector<std::string> settings_;
  TempFolder folder_;
  int port_ = 0;
  std::unique_ptr<Program> program_;
};

/// `lambert worker` with one thread, once it has reached Redis. The flags are further ones.
class WorkerProgram : public ListeningProgram {
 public:
  explicit WorkerProgram(const RedisProgram& redis, const std::vector<std::string>& flags = {});
};

}  // namespace lambert::testing
