#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/import/files.h"

namespace lambert::server {

/// Finds a form's files by the paths that a suite gives them. Browsers and curl send a file's name
/// without its folders, so such a name will do where it leaves no doubt.
class PartsByPath {
 public:
  explicit PartsByPath(const std::vector<File>& parts) : parts_(parts) {}

  /// Throws InputError if two files fit the path, or its file was found for another path before.
  std::optional<File> find(std::string path);

 private:
  const std::vector<File>& parts_;
  std::map<std::string, std::string> path_of_part_;
};

}  // namespace lambert::server
