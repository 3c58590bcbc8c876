#include <tbb/task_arena.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/command.h"
#include "cli/input_file.h"
#include "cli/limit_flags.h"
#include "server/base/machine.h"
#include "server/http/access.h"
#include "server/server.h"

namespace lambert::cli {
namespace {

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

class Serve : public Command {
 public:
  void declare(Options& options) override {
    settings_.data_dir = default_data_folder();
    settings_.workers = 0;
    // The rest is for what no budget counts: the program, its threads, and the allocator's slack.
    settings_.memory_budget = server::usable_memory() / 4 * 3;

    options.read_environment();
    options.text("--listen", "HOST:PORT", settings_.listen, "Port 0 takes any free port");
    options.text("--data-dir", "DIR", settings_.data_dir,
                 "Where jobs, results and assets are kept");
    options.count("--workers", 1, settings_.workers,
                  "Short jobs that run at once, and long ones too; by default, as many as threads");
    options.count("--queue-limit", 1, settings_.queue_limit, "Jobs that may wait");
    options.text("--api-keys-file", "FILE", keys_file_,
                 "One key a line; see also LAMBERT_API_KEYS");
    options.flag("--no-auth", settings_.no_auth, "Let anyone in: a gateway checks the callers");
    options.choice("--log-format", {"text", "json", "none"}, log_format_,
                   "Of the lines on standard error");
    options.seconds("--time-limit", settings_.time_limit, "Of a job, from the start of its work");
    options.bytes("--memory-budget", settings_.memory_budget,
                  "By default, three quarters of the container's or the machine's");
    options.bytes("--disk-budget", settings_.disk_budget, "For jobs, results and assets");
    options.seconds("--retention", settings_.retention, "Of results and unused assets");
    options.seconds("--grace", settings_.grace,
                    "For running jobs, once the server is told to stop");
    options.seconds("--client-timeout", settings_.client_timeout, "For an idle or slow client");
    options.count("--max-connections", 1, settings_.max_connections, "That are open at once");
    declare_limits(options, settings_.limits);
  }

  Exit run() override {
    try {
      complete_settings();
    } catch (const std::invalid_argument& error) {
      throw UsageError(error.what());
    }
    const sigset_t signals = block_stop_signals();
    server::Server server(settings_);
    if (!server.new_api_key().empty()) {
      std::printf("Others can reach this server, so it has made an API key, shown only now: %s\n",
                  server.new_api_key().c_str());
      std::fflush(stdout);
    }

    int received = 0;
    sigwait(&signals, &received);
    server.stop([] {  // A second signal ends the grace period.
      sigset_t pending;
      sigpending(&pending);
      return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
    });
    return Exit::done;
  }

 private:
  void complete_settings() {
    server::Address::parse(settings_.listen);
    settings_.threads = tbb::this_task_arena::max_concurrency();
    if (settings_.workers == 0) settings_.workers = settings_.threads;
    if (settings_.workers > 1024) throw UsageError("--workers is at most 1024");
    if (settings_.data_dir.empty()) throw UsageError("--data-dir needs a folder");
    if (settings_.time_limit == 0 || settings_.retention == 0 || settings_.client_timeout == 0) {
      throw UsageError("--time-limit, --retention and --client-timeout must be more than 0");
    }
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

  void add_keys(std::string_view text, const std::string& source) {
    const std::vector<std::string> keys = server::parse_api_keys(text);
    if (keys.empty()) throw UsageError(source + " holds no API key");
    settings_.api_keys.insert(settings_.api_keys.end(), keys.begin(), keys.end());
  }

  server::Settings settings_;
  std::string keys_file_;
  std::string log_format_ = "text";
};

const Subcommand serve_subcommand("serve",
                                  "Run the HTTP service; each flag is also a variable, as "
                                  "--data-dir is LAMBERT_DATA_DIR",
                                  make_command<Serve>);

}  // namespace
}  // namespace lambert::cli
