#include "cli/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <format>
#include <string>

#include "server/base/ticker.h"

namespace lambert::cli {
namespace {

/// std::print would throw where nobody listens, and end the work for it.
void to_stderr(const std::string& text) { std::fputs(text.c_str(), stderr); }

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<Control*> interrupted_work = nullptr;
std::atomic<int> signal_received = 0;

void paint_progress(const std::stop_token& stop, const std::function<double()>& progress_now) {
  constexpr int width = 40;
  if (!server::sleep_unless_stopped(stop, server::Seconds(0.5))) return;
  do {
    const double progress = progress_now();
    const std::string bar(static_cast<std::size_t>(progress * width), '#');
    to_stderr(std::format("\r[{:{}}] {:3}%", bar, width, static_cast<int>(progress * 100)));
  } while (server::sleep_unless_stopped(stop, server::Seconds(0.1)));
  to_stderr("\r\x1b[K");
}

}  // namespace

void print_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return (c < ' ' && c != '\n') || c == '\x7f'; }, '?');
  to_stderr(line + '\n');
}

void print_message(std::string_view text) { print_line("lambert: " + std::string(text)); }

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_message("warning: " + warning);
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

ProgressBar::ProgressBar(std::function<double()> progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  painter_ = std::jthread(paint_progress, std::move(progress));
}

Interruption::Interruption(Control& control) {
  interrupted_work = &control;
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND;  // A second one kills at once.
  action.sa_handler = [](int number) {
    signal_received = number;
    if (Control* const work = interrupted_work) work->cancel();
  };
  for (const int number : ending_signals) {
    struct sigaction before{};
    sigaction(number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);  // As under nohup.
  }
}

Interruption::~Interruption() {
  interrupted_work = nullptr;
  if (signal_received != 0) std::raise(signal_received);
}

}  // namespace lambert::cli
