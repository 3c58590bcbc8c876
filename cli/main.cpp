#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <cstdlib>

#include "api/error.h"
#include "cli/command_line.h"
#include "cli/terminal.h"
#include "renderer/simd/instruction_set.h"
#include "server/base/machine.h"

namespace lambert::cli {
namespace {

void apply_simd_variable() {
  const char* const name = std::getenv("LAMBERT_SIMD");  // NOLINT(concurrency-mt-unsafe)
  if (name == nullptr || *name == '\0') return;
  try {
    cap_instruction_set(name);
  } catch (const std::invalid_argument& error) {
    throw UsageError(std::string("LAMBERT_SIMD: ") + error.what());
  }
}

Exit run_program(int count, const char* const* arguments) {
  apply_simd_variable();
  const Invocation invocation = parse_command_line(count, arguments);
  if (!invocation.command) return Exit::done;

  server::keep_freed_memory(invocation.threads);
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    invocation.threads);
  return tbb::task_arena(invocation.threads).execute([&] { return invocation.command->run(); });
}

void print_input_error(const InputError& error) {
  // The message ends with the first mistake.
  print_message(error.what());
  for (std::size_t i = 1; i < error.mistakes().size(); ++i) {
    const Mistake& mistake = error.mistakes()[i];
    print_line("  " + (mistake.pointer.empty() ? "" : mistake.pointer + ": ") + mistake.detail);
  }
}

Exit run_and_report(int count, const char* const* arguments) {
  try {
    return run_program(count, arguments);
  } catch (const InputError& error) {
    print_input_error(error);
    return Exit::bad_input;
  } catch (const UsageError& error) {
    print_message(error.what());
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    print_message("out of memory");
  } catch (const std::exception& error) {
    print_message(error.what());
  }
  return Exit::other_failure;
}

}  // namespace
}  // namespace lambert::cli

int main(int argc, char** argv) {
  // A closed pipe or a limit on file sizes is then an error like any other, and is cleaned up
  // after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(lambert::cli::run_and_report(argc, argv));
}
