#include "cli/command.h"

#include <algorithm>

namespace lambert::cli {
namespace {

std::vector<const Subcommand*>& registered_subcommands() {
  static std::vector<const Subcommand*> all;
  return all;
}

}  // namespace

Subcommand::Subcommand(std::string_view command_name, std::string_view command_summary,
                       Factory factory) noexcept
    : name(command_name), summary(command_summary), make(factory) {
  registered_subcommands().push_back(this);
}

std::vector<const Subcommand*> all_subcommands() {
  std::vector<const Subcommand*> all = registered_subcommands();
  std::ranges::sort(all, {}, &Subcommand::name);
  return all;
}

}  // namespace lambert::cli
