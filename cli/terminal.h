#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "renderer/base/control.h"

namespace lambert::cli {

/// To standard error. Control characters from users' files never reach the terminal.
void print_line(std::string_view text);
/// The same, after the program's name.
void print_message(std::string_view text);
void print_warnings(const std::vector<std::string>& warnings);

bool output_is_terminal();

/// While this exists, long work shows a bar on standard error, if that is a terminal.
class ProgressBar {
 public:
  /// Another thread calls `progress`, which runs from 0 to 1.
  explicit ProgressBar(std::function<double()> progress);

 private:
  std::jthread painter_;
};

/// While this exists, Ctrl-C and its like cancel the work instead of killing the process. Its
/// destructor then dies of that signal, so whatever is made after this has been cleaned up by then.
class Interruption {
 public:
  explicit Interruption(Control& control);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();
};

}  // namespace lambert::cli
