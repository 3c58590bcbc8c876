#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/server/support/client.h"
#include "tests/server/support/temp_folder.h"

namespace lambert::testing {

struct Launch {
  std::vector<std::string> arguments;
  std::vector<std::string> variables{};  ///< `NAME=value`. No other LAMBERT_ variable is passed on.
  std::string input{};
  std::string folder{"."};
  std::vector<std::string> wrapper{};  ///< A command that runs the program, such as `nice`.
  std::string program{};               ///< Another than `lambert`.
};

/// A run of `lambert`, which is killed if it outlasts this or the thread that started it.
class Program {
 public:
  explicit Program(const Launch& launch);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  pid_t id() const { return id_; }
  void signal(int number) const;
  bool is_running();
  /// The exit code, or 128 plus the signal that ended it.
  int wait();

  std::string output() const { return streams_.read("out"); }
  std::string errors() const { return streams_.read("err"); }
  /// In bytes, from a line of its status such as `VmRSS` or `VmHWM`.
  std::uint64_t memory(const std::string& measure) const;

 private:
  void reap(int options);

  TempFolder streams_;
  pid_t id_ = 0;
  int exit_code_ = -1;
};

/// A run of `lambert` that has said which port of the loopback interface it listens on.
class ListeningProgram : public Program {
 public:
  explicit ListeningProgram(const Launch& launch);

  int port() const { return port_; }
  Client connect() const { return Client(port_); }
  double metric(const std::string& series) const {
    return testing::metric(connect().get("/metrics").body, series);
  }

 private:
  int port_ = 0;
};

/// `lambert serve` on a free port.
class ServerProgram : public ListeningProgram {
 public:
  /// The arguments of `launch` are further flags.
  ServerProgram(const std::string& data_dir, Launch launch = {});
};

}  // namespace lambert::testing
