#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace lambert::importer {

/// The folders and the file in a path, with either kind of slash, and without any "." steps.
inline std::vector<std::string_view> path_steps(std::string_view path) {
  constexpr std::size_t longest_path = 4096;
  std::vector<std::string_view> steps;
  if (path.size() > longest_path) return steps;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of("/\\"));
    if (!step.empty() && step != ".") steps.push_back(step);
    path.remove_prefix(std::min(path.size(), step.size() + 1));
  }
  return steps;
}

/// A path up to and with its last slash.
inline std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.find_last_of("/\\") + 1);
}

}  // namespace lambert::importer
