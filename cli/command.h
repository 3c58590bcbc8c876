#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "cli/options.h"

namespace lambert::cli {

enum class Exit { done = 0, failed_comparison = 1, bad_input = 2, other_failure = 3 };

/// A command line that makes no sense, or a file on it that cannot be read. Like InputError, it
/// ends the program with Exit::bad_input; any other exception ends it with Exit::other_failure.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One subcommand of the program.
class Command {
 public:
  virtual ~Command() = default;

  /// Binds the command's flags to its members.
  virtual void declare(Options& options) = 0;
  /// Runs in a oneTBB arena of as many threads as `--threads` gives.
  virtual Exit run() = 0;
};

/// A constant of this type at namespace scope adds a subcommand to the program:
///
///     const Subcommand convert("convert", "Write a scene file as JSON", make_command<Convert>);
struct Subcommand {
  using Factory = std::unique_ptr<Command> (*)();

  Subcommand(std::string_view command_name, std::string_view command_summary,
             Factory factory) noexcept;

  std::string_view name;
  std::string_view summary;
  Factory make;
};

template <class Kind>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Kind>();
}

/// In order of name.
std::vector<const Subcommand*> all_subcommands();

}  // namespace lambert::cli
