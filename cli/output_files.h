#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace lambert::cli {

/// Files that appear all together or not at all. Each is written beside its place under another
/// name, so a command that fails leaves nothing behind and spoils nothing that was there. To
/// write over a file that the command has read is a UsageError.
class OutputFiles {
 public:
  OutputFiles();
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// Makes the folders that `path` needs. Consecutive calls with one path add to one file. `-` is
  /// standard output, which like any device or pipe gets its bytes at once.
  void write(const std::string& path, std::string_view bytes);

  /// Puts every file in its place.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One whole file, or standard output for `-`.
void write_output(const std::string& path, std::string_view bytes);

}  // namespace lambert::cli
