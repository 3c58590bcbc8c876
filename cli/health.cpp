#include <cstdio>

#include "cli/command.h"
#include "server/http/protocol.h"
#include "server/settings.h"

namespace lambert::cli {
namespace {

class Health : public Command {
 public:
  void declare(Options& options) override {
    options.flag("--ready", ready_, "Fail also while the server is shutting down");
    options.read_environment();
    options.text("--listen", "HOST:PORT", listen_, "As the server was given it");
  }

  Exit run() override {
    const server::Address address = reachable_address();
    const int status = server::probe(address, ready_ ? "/readyz" : "/healthz", server::Seconds(3));
    if (status != 200) {
      throw std::runtime_error("the server at " + address.text() + " answers " +
                               std::to_string(status));
    }
    std::puts("ok");
    return Exit::done;
  }

 private:
  /// A server that listens on every interface is asked through the loopback one.
  server::Address reachable_address() const {
    try {
      server::Address address = server::Address::parse(listen_);
      if (address.host == "0.0.0.0") address.host = "127.0.0.1";
      if (address.host == "::") address.host = "::1";
      return address;
    } catch (const std::invalid_argument& error) {
      throw UsageError(error.what());
    }
  }

  std::string listen_ = server::Settings().listen;
  bool ready_ = false;
};

const Subcommand health_subcommand("health", "Ask whether a server is alive", make_command<Health>);

}  // namespace
}  // namespace lambert::cli
