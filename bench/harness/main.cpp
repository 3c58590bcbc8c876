#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "bench/harness/topic.h"
#include "renderer/simd/instruction_set.h"

namespace lambert::bench {
namespace {

void print_usage() {
  std::cout << "Topics and their rows:\n";
  for (const Topic* topic : all_topics()) {
    Selection nothing({""});
    topic->run(nothing);
    std::cout << '\n' << topic->name << ": " << topic->summary << "\n ";
    for (const std::string& row : nothing.offered()) std::cout << ' ' << row;
    std::cout << '\n';
  }
}

std::vector<std::string> split_at_commas(std::istream& text) {
  std::vector<std::string> parts;
  for (std::string part; std::getline(text, part, ',');) parts.push_back(part);
  return parts;
}

/// `request` is TOPIC or TOPIC:ROW,ROW.
void run_request(const std::string& request) {
  std::istringstream text(request);
  std::string name;
  std::getline(text, name, ':');
  const auto topic = std::ranges::find(all_topics(), name, &Topic::name);
  if (topic == all_topics().end()) {
    throw std::invalid_argument("There is no topic '" + name + "'; --help lists them.");
  }

  Selection rows(split_at_commas(text));
  (*topic)->run(rows);
  if (const auto unmatched = rows.unmatched(); !unmatched.empty()) {
    throw std::invalid_argument("There is no row '" + unmatched[0] + "'; --help lists them.");
  }
}

/// In a process of its own, so that what a topic does to the allocator or the environment cannot
/// reach the next, and a peer that crashes takes only its own topic with it.
bool passes_apart(const std::string& request) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      run_request(request);
    } catch (const std::exception& error) {
      check(false, error.what());
    }
    std::cout.flush();
    _exit(all_checks_passed() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  const bool ended = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
  if (!ended) std::cerr << request << " did not run to its end.\n";
  return ended && status == 0;
}

int run_program(std::vector<std::string> requests) {
  if (std::ranges::contains(requests, "--help")) {
    print_usage();
    return EXIT_SUCCESS;
  }
  if (const char* cap = secure_getenv("LAMBERT_SIMD")) cap_instruction_set(cap);
  if (requests.empty()) {
    for (const Topic* topic : all_topics()) requests.emplace_back(topic->name);
  }
  bool passed = true;
  for (const std::string& request : requests) passed = passes_apart(request) && passed;
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace lambert::bench

int main(int argc, char** argv) {
  try {
    return lambert::bench::run_program({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
