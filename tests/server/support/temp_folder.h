#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <string_view>

#include "server/base/descriptor.h"

namespace lambert::testing {

/// A new folder, which is deleted with all that is in it.
class TempFolder {
 public:
  TempFolder() : path_(std::filesystem::temp_directory_path() / "lambert-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) server::throw_system_error("cannot make " + path_);
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    const std::filesystem::path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << bytes;
    return file;
  }

  std::string read(const std::string& name) const {
    std::ifstream file(*this / name);
    return {std::istreambuf_iterator(file), {}};
  }

  /// Every file and folder under `name`, by its path from there.
  std::set<std::string> list(const std::string& name = ".") const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*this / name)) {
      names.insert(entry.path().lexically_relative(*this / name));
    }
    return names;
  }

 private:
  std::string path_;
};

}  // namespace lambert::testing
