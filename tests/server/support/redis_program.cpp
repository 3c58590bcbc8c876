#include "tests/server/support/redis_program.h"

#include <csignal>
#include <random>

#include "tests/server/support/waiting.h"

namespace lambert::testing {
namespace {

Launch working(const RedisProgram& redis, const std::vector<std::string>& flags) {
  Launch launch{{"worker", "--redis", redis.url(), "--listen", "127.0.0.1:0", "--threads", "1"}};
  launch.arguments.insert(launch.arguments.end(), flags.begin(), flags.end());
  return launch;
}

}  // namespace

RedisProgram::RedisProgram(std::vector<std::string> settings) : settings_(std::move(settings)) {
  std::signal(SIGPIPE, SIG_IGN);  // As the program does: tests write to a Redis that has crashed.
  // Redis cannot choose a port. These are below those that the kernel gives to outgoing
  // connections, so none of them takes it during a restart.
  std::random_device random;
  for (int tries = 0; tries < 10; ++tries) {
    port_ = 20'000 + static_cast<int>(random() % 10'000);
    if (try_to_start()) return;
  }
  throw std::runtime_error("redis-server did not start: " + program_->output());
}

void RedisProgram::restart() {
  crash();
  if (!try_to_start()) {
    throw std::runtime_error("redis-server did not start: " + program_->output());
  }
}

bool RedisProgram::try_to_start() {
  const char* const other = std::getenv("LAMBERT_TEST_REDIS");  // NOLINT(concurrency-mt-unsafe)
  Launch launch{
      .arguments = {"--bind", "127.0.0.1", "--port", std::to_string(port_), "--dir", folder_.path(),
                    "--save", "", "--appendonly", "yes", "--appendfsync", "always"},
      .program = other != nullptr ? other : "redis-server"};
  launch.arguments.insert(launch.arguments.end(), settings_.begin(), settings_.end());
  program_ = std::make_unique<Program>(launch);
  const auto is_ready = [&] { return program_->output().contains("Ready to"); };
  eventually([&] { return is_ready() || !program_->is_running(); });
  return is_ready();
}

server::redis::Answer RedisProgram::ask(const server::redis::Command& command) const {
  return server::redis::Connection(server::redis::Url::parse(url())).ask(command);
}

std::set<std::string> RedisProgram::keys(const std::string& pattern) const {
  std::set<std::string> names;
  const server::redis::Answer all = ask({"KEYS", pattern});
  for (const server::redis::Answer& key : all.items) {
    // The next worker that finds no work clears these two away.
    if (!key.text.starts_with("lambert:bell:") && !key.text.starts_with("lambert:turns:")) {
      names.insert(key.text);
    }
  }
  return names;
}

WorkerProgram::WorkerProgram(const RedisProgram& redis, const std::vector<std::string>& flags)
    : ListeningProgram(working(redis, flags)) {}

}  // namespace lambert::testing
