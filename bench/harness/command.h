#pragma once

#include <string>
#include <vector>

namespace lambert::bench {

/// Runs a program to its end with no shell between, and drops what it prints. Throws if it fails.
void run_command(std::vector<std::string> command);

}  // namespace lambert::bench
