#pragma once

#include "cli/command.h"
#include "server/settings.h"

namespace lambert::cli {

/// What `serve` and `worker` have in common: most flags, and running until a signal comes.
class ServingCommand : public Command {
 public:
  void declare(Options& options) final;
  Exit run() final;

 private:
  /// Sets the command's own defaults and declares its own flags.
  virtual void declare_own(Options& options, server::Settings& settings) = 0;
  /// Throws UsageError.
  virtual void check(const server::Settings& settings) const = 0;

  void complete_settings();
  void add_keys(std::string_view text, const std::string& source);

  server::Settings settings_;
  std::string keys_file_;
  std::string log_format_ = "text";
};

}  // namespace lambert::cli
