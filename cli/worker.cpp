#include "cli/serving.h"

namespace lambert::cli {
namespace {

class Worker : public ServingCommand {
  void declare_own(Options& options, server::Settings& settings) override {
    settings.is_worker = true;
    settings.listen = "";
    options.text("--listen", "HOST:PORT", settings.listen,
                 "For probes and metrics; by default it does not listen");
  }

  void check(const server::Settings& settings) const override {
    if (settings.redis.empty()) throw UsageError("a worker needs --redis URL, or LAMBERT_REDIS");
    if (settings.workers == 0) throw UsageError("a worker needs --workers of 1 or more");
  }
};

const Subcommand worker_subcommand("worker",
                                   "Run the jobs that servers put in Redis, within their limits; "
                                   "each flag is also a variable",
                                   make_command<Worker>);

}  // namespace
}  // namespace lambert::cli
