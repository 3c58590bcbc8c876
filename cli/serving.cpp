#include "cli/serving.h"

#include <tbb/task_arena.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <print>

#include "cli/input_file.h"
#include "server/base/machine.h"
#include "server/http/access.h"
#include "server/server.h"

namespace lambert::cli {
namespace {

constexpr int as_many_as_threads = -1;

std::string variable_or_empty(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value == nullptr ? "" : value;
}

std::string default_data_folder() {
  const std::string state = variable_or_empty("XDG_STATE_HOME");
  const std::string home = variable_or_empty("HOME");
  if (!state.empty()) return state + "/lambert";
  return home.empty() ? "lambert-data" : home + "/.local/state/lambert";
}

/// Blocks them, here and in every thread that is started later, so that they can be waited for.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

void ServingCommand::declare(Options& options) {
  settings_.data_dir = default_data_folder();
  settings_.workers = as_many_as_threads;
  // The rest is for what no budget counts: the program, its threads, and the allocator's slack.
  settings_.memory_budget = server::usable_memory() / 4 * 3;

  options.read_environment();
  declare_own(options, settings_);
  options.text("--redis", "URL", settings_.redis,
               "Share jobs through redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]; other users can "
               "read a flag, so put a password in LAMBERT_REDIS");
  options.flag("--allow-lossy-redis", settings_.allow_lossy_redis,
               "Accept a Redis that has no append-only file, or evicts keys");
  options.seconds("--lease", settings_.lease, "After which a silent worker's jobs go to others");
  options.count("--workers", 0, settings_.workers,
                "Short jobs that run at once, and long ones too; by default, as many as threads");
  options.text(
      "--data-dir", "DIR", settings_.data_dir,
      "Where jobs, results and assets are kept; with --redis, only large answers pass here");
  options.bytes("--memory-budget", settings_.memory_budget,
                "By default, three quarters of the container's or the machine's");
  options.seconds("--grace", settings_.grace, "For running jobs, once it is told to stop");
  options.text("--api-keys-file", "FILE", keys_file_, "One key a line; see also LAMBERT_API_KEYS");
  options.flag("--no-auth", settings_.no_auth, "Let anyone in: a gateway checks the callers");
  options.choice("--log-format", {"text", "json", "none"}, log_format_,
                 "Of the lines on standard error");
}

Exit ServingCommand::run() {
  sigset_t signals{};
  std::unique_ptr<server::Server> server;
  try {
    complete_settings();
    signals = block_stop_signals();
    server = std::make_unique<server::Server>(settings_);
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
  if (!server->new_api_key().empty()) {
    std::println("Others can reach this server, so it has made an API key, shown only now: {}",
                 server->new_api_key());
    std::fflush(stdout);
  }

  int received = 0;
  sigwait(&signals, &received);
  server->stop([] {  // A second signal ends the grace period.
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
  });
  return Exit::done;
}

void ServingCommand::complete_settings() {
  settings_.threads = tbb::this_task_arena::max_concurrency();
  if (settings_.workers == as_many_as_threads) settings_.workers = settings_.threads;
  if (settings_.workers > 1024) throw UsageError("--workers is at most 1024");
  if (settings_.data_dir.empty()) throw UsageError("--data-dir needs a folder");
  if (settings_.lease < 0.5) throw UsageError("--lease is at least 500ms");
  check(settings_);
  if (log_format_ == "json") settings_.log_format = server::LogFormat::json;
  if (log_format_ == "none") settings_.log_format = server::LogFormat::none;

  // No flag takes keys: other users could read them in the list of processes.
  const std::string listed = variable_or_empty("LAMBERT_API_KEYS");
  if (!listed.empty()) add_keys(listed, "LAMBERT_API_KEYS");
  if (!keys_file_.empty()) {
    const Buffer<char> text = read_input_file(keys_file_, 16 * server::mebibyte);
    add_keys({text.data(), text.size()}, keys_file_);
  }
  if (settings_.no_auth && !settings_.api_keys.empty()) {
    throw UsageError("give API keys or --no-auth, not both");
  }
}

void ServingCommand::add_keys(std::string_view text, const std::string& source) {
  const std::vector<std::string> keys = server::parse_api_keys(text);
  if (keys.empty()) throw UsageError(source + " holds no API key");
  settings_.api_keys.insert(settings_.api_keys.end(), keys.begin(), keys.end());
}

}  // namespace lambert::cli
