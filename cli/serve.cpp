#include "cli/limit_flags.h"
#include "cli/serving.h"

namespace lambert::cli {
namespace {

class Serve : public ServingCommand {
  void declare_own(Options& options, server::Settings& settings) override {
    options.text("--listen", "HOST:PORT", settings.listen, "Port 0 takes any free port");
    options.count("--queue-limit", 1, settings.queue_limit, "Jobs that may wait");
    options.seconds("--time-limit", settings.time_limit, "Of a job, from the start of its work");
    options.bytes("--disk-budget", settings.disk_budget, "For jobs, results and assets");
    options.seconds("--retention", settings.retention, "Of results and unused assets");
    options.seconds("--client-timeout", settings.client_timeout, "For an idle or slow client");
    options.count("--max-connections", 1, settings.max_connections, "That are open at once");
    declare_limits(options, settings.limits);
  }

  void check(const server::Settings& settings) const override {
    if (settings.workers == 0 && settings.redis.empty()) {
      throw UsageError("--workers 0 needs --redis, through which others do the work");
    }
    if (settings.time_limit == 0 || settings.retention == 0 || settings.client_timeout == 0) {
      throw UsageError("--time-limit, --retention and --client-timeout must be more than 0");
    }
  }
};

const Subcommand serve_subcommand("serve",
                                  "Run the HTTP service; each flag is also a variable, as "
                                  "--data-dir is LAMBERT_DATA_DIR",
                                  make_command<Serve>);

}  // namespace
}  // namespace lambert::cli
