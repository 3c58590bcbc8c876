#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "api/wording.h"
#include "renderer/simd/instruction_set.h"
#include "server/base/bytes.h"
#include "server/base/machine.h"

namespace lambert::cli {
namespace {

constexpr int most_threads = 1024;

/// CLI11 repeats the arguments that it does not expect, and one may be a URL with a password.
std::string without_credentials(std::string message) {
  const std::size_t at = message.rfind('@');
  const std::size_t scheme = message.find("://");
  if (at != std::string::npos && scheme < at) message.replace(scheme + 3, at - scheme - 3, "...");
  return message;
}

/// What to say of a command line that CLI11 refuses.
std::string complaint(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining();
  if (!app.get_subcommands().empty() || unknown.empty() || unknown.front().starts_with('-')) {
    return without_credentials(error.what()) + "; see --help";
  }
  std::vector<std::string_view> names;
  for (const Subcommand* each : all_subcommands()) names.push_back(each->name);
  return "expected the subcommand " + one_of(names) + ", found " +
         in_quotes(without_credentials(unknown.front()));
}

class Cli11Options : public Options {
 public:
  explicit Cli11Options(CLI::App& app) : app_(app) {}

  void argument(const std::string& name, std::string& value, const std::string& help) override {
    app_.add_option(name, value, help)->required()->type_name("");
  }

  void optional_argument(const std::string& name, std::string& value,
                         const std::string& help) override {
    app_.add_option(name, value, help)->type_name("");
  }

  void flag(const std::string& names, bool& value, const std::string& help) override {
    finish(app_.add_flag(names, value, help), "");
  }

  void text(const std::string& names, const std::string& placeholder, std::string& value,
            const std::string& help) override {
    finish(app_.add_option(names, value, help)->default_str(value), placeholder);
  }

  void choice(const std::string& names, const std::vector<std::string>& choices, std::string& value,
              const std::string& help) override {
    const CLI::Validator one_of = CLI::IsMember(choices, CLI::ignore_case);
    finish(app_.add_option(names, value, help)->default_str(value)->transform(one_of), "WORD");
  }

  void count(const std::string& names, int least, int& value, const std::string& help) override {
    add_number(names, value, help, "N", {}, least, std::numeric_limits<int>::max());
  }

  void count(const std::string& names, std::uint64_t& value, const std::string& help) override {
    add_number(names, value, help, "N", {}, 0, 1e18);
  }

  void bytes(const std::string& names, std::uint64_t& value, const std::string& help) override {
    Units units{{"b", 1}};
    for (double binary = 1, decimal = 1; const std::string prefix : {"k", "m", "g", "t"}) {
      units[prefix] = units[prefix + "i"] = units[prefix + "ib"] = binary *= 1024;
      units[prefix + "b"] = decimal *= 1000;
    }
    add_number(names, value, help, "SIZE", units, 1, 1e18)->default_str(server::size_text(value));
  }

  void seconds(const std::string& names, double& value, const std::string& help) override {
    const Units units{{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    add_number(names, value, help, "TIME", units, 0, 1e9);
  }

  void read_environment() override { reads_environment_ = true; }

  /// Gives the flags that were left out the values of their variables. CLI11's own way to do that
  /// passes over a wrong value in silence.
  void apply_environment() const {
    for (const auto& [variable, option] : variables_) {
      const char* const value = std::getenv(variable.c_str());  // NOLINT(concurrency-mt-unsafe)
      if (option->count() > 0 || value == nullptr || *value == '\0') continue;
      try {
        option->add_result(value)->run_callback();
      } catch (const CLI::Error& error) {
        throw UsageError(variable + ": " + error.what());
      }
    }
  }

 private:
  using Units = std::map<std::string, double>;

  template <class Number>
  CLI::Option* add_number(const std::string& names, Number& value, const std::string& help,
                          const std::string& placeholder, const Units& units, double least,
                          double most) {
    const auto read = [=, &value](const CLI::results_t& given) {
      const std::string& text = given.back();
      char* end = nullptr;
      double number = std::strtod(text.c_str(), &end);
      const std::string unit = CLI::detail::to_lower(CLI::detail::trim_copy(end));
      const bool is_known = end != text.c_str() && (unit.empty() || units.contains(unit));
      if (is_known && !unit.empty()) number *= units.at(unit);
      const bool is_whole = !units.empty() || number == std::floor(number);
      if (is_known && is_whole && number >= least && number <= most) {
        value = static_cast<Number>(number);
        return true;
      }
      std::string wanted = units.contains("b") ? "a size such as 512MiB" : "a time such as 30s";
      if (units.empty()) wanted = "a whole number from " + CLI::detail::to_string(least) + " up";
      throw CLI::ValidationError(names, "'" + text + "' is not " + wanted);
    };
    CLI::Option* const option = app_.add_option(names, CLI::callback_t(read), help);
    if (value > 0) option->default_str(CLI::detail::to_string(value));
    return finish(option, placeholder);
  }

  CLI::Option* finish(CLI::Option* option, const std::string& placeholder) {
    if (reads_environment_) {
      std::string variable = "LAMBERT_";
      for (const unsigned char c : option->get_lnames().front()) {
        variable += c == '-' ? '_' : static_cast<char>(std::toupper(c));
      }
      variables_.emplace_back(variable, option);
    }
    return option->type_name(placeholder);
  }

  CLI::App& app_;
  bool reads_environment_ = false;
  std::vector<std::pair<std::string, CLI::Option*>> variables_;
};

}  // namespace

Invocation parse_command_line(int count, const char* const* arguments) {
  CLI::App app("Lambert draws 3D scenes, as a command or as an HTTP service.", "lambert");
  app.require_subcommand(0, 1);
  app.fallthrough();
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.set_version_flag(
      "--version", "lambert " LAMBERT_VERSION " (" + std::string(instruction_set_in_use()) + ")",
      "Print the version and the instruction set in use");

  Invocation invocation{nullptr, server::usable_cores()};
  Cli11Options common(app);
  common.read_environment();
  common.count("--threads", 1, invocation.threads, "Threads to draw with, for any subcommand");

  // To declare flags takes time, so only a subcommand that may be the chosen one does.
  std::map<CLI::App*, std::pair<std::unique_ptr<Command>, Cli11Options>> candidates;
  for (const Subcommand* each : all_subcommands()) {
    CLI::App* const sub = app.add_subcommand(std::string(each->name), std::string(each->summary));
    if (std::find(arguments, arguments + count, each->name) == arguments + count) continue;
    auto& [command, options] = candidates.try_emplace(sub, each->make(), *sub).first->second;
    command->declare(options);
  }

  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return invocation;
  } catch (const CLI::ParseError& error) {
    throw UsageError(complaint(app, error));
  }
  if (app.get_subcommands().empty()) throw UsageError("a subcommand is needed\n\n" + app.help());

  auto& [command, options] = candidates.at(app.get_subcommands().front());
  common.apply_environment();
  options.apply_environment();
  if (invocation.threads > most_threads) throw UsageError("--threads is at most 1024");
  invocation.command = std::move(command);
  return invocation;
}

}  // namespace lambert::cli
