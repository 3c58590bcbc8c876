#include "tests/server/support/program.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/server/support/waiting.h"

namespace lambert::testing {
namespace {

std::vector<char*> as_c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

Launch serving(const std::string& data_dir, Launch launch) {
  launch.arguments.insert(launch.arguments.begin(),
                          {"serve", "--listen", "127.0.0.1:0", "--data-dir", data_dir});
  return launch;
}

}  // namespace

Program::Program(const Launch& launch) {
  std::vector<std::string> command = launch.wrapper;
  command.push_back(launch.program.empty() ? LAMBERT_PROGRAM : launch.program);
  command.insert(command.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<std::string> variables = launch.variables;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view(*each).starts_with("LAMBERT_")) variables.emplace_back(*each);
  }
  const std::vector<char*> arguments = as_c_strings(command);
  const std::vector<char*> environment = as_c_strings(variables);
  const server::Descriptor in(streams_.write("in", launch.input), O_RDONLY);
  const server::Descriptor out(streams_ / "out", O_WRONLY | O_CREAT);
  const server::Descriptor err(streams_ / "err", O_WRONLY | O_CREAT);

  id_ = fork();
  if (id_ < 0) server::throw_system_error("cannot start lambert");
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_DFL);  // A shell ignores it for what it runs in the background.
  dup2(in.number(), STDIN_FILENO);
  dup2(out.number(), STDOUT_FILENO);
  dup2(err.number(), STDERR_FILENO);
  if (chdir(launch.folder.c_str()) == 0)
    execvpe(arguments[0], arguments.data(), environment.data());
  _exit(127);
}

Program::~Program() {
  signal(SIGKILL);
  wait();
}

void Program::signal(int number) const {
  if (exit_code_ < 0) kill(id_, number);
}

bool Program::is_running() {
  reap(WNOHANG);
  return exit_code_ < 0;
}

int Program::wait() {
  reap(0);
  return exit_code_;
}

void Program::reap(int options) {
  int status = 0;
  if (exit_code_ >= 0 || waitpid(id_, &status, options) != id_) return;
  exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::uint64_t Program::memory(const std::string& measure) const {
  std::ifstream status("/proc/" + std::to_string(id_) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(measure + ":")) return std::stoull(line.substr(measure.size() + 1)) * 1024;
  }
  throw std::runtime_error("the program has ended");
}

ServerProgram::ServerProgram(const std::string& data_dir, Launch launch)
    : ListeningProgram(serving(data_dir, std::move(launch))) {}

ListeningProgram::ListeningProgram(const Launch& launch) : Program(launch) {
  const auto address = [&] { return errors().find("http://"); };
  eventually([&] { return address() != std::string::npos || !is_running(); });
  const std::string log = errors();
  if (address() == std::string::npos) throw std::runtime_error("the server did not start: " + log);
  port_ = std::stoi(log.substr(log.find(':', address() + 7) + 1));
}

}  // namespace lambert::testing
