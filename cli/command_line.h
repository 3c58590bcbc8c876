#pragma once

#include <memory>

#include "cli/command.h"

namespace lambert::cli {

struct Invocation {
  std::unique_ptr<Command> command;  ///< Null if the help or the version has been printed instead.
  int threads = 1;
};

/// Throws UsageError.
Invocation parse_command_line(int count, const char* const* arguments);

}  // namespace lambert::cli
