#pragma once

#include <cstdint>
#include <string>

#include "api/import/files.h"
#include "api/limits.h"
#include "renderer/base/buffer.h"

namespace lambert::cli {

/// The bytes of a file, or of standard input for `-`. Throws UsageError if it cannot be read, or
/// is larger than `limit`.
Buffer<char> read_input_file(const std::string& path, std::uint64_t limit);
/// The same, with its name.
File open_file(const std::string& path, const Limits& limits);

/// The models, materials and textures that a scene in `folder` names.
class InputFolder : public FolderFiles {
 public:
  explicit InputFolder(const std::string& folder) : FolderFiles(folder), folder_(folder) {}
  std::optional<File> open(std::string_view name) const override;

 private:
  std::string folder_;
};

// The program remembers every file that it has read, under whatever name, so that no output takes
// the place of one.

/// For a file that was read in some other way than those above.
void remember_input(const std::string& path);
/// Throws UsageError if `path` has been read.
void refuse_to_overwrite_input(const std::string& path);

/// With its last slash, and "./" if the path has none.
std::string folder_of(const std::string& path);
std::string name_in(const std::string& path);
/// Where `path` leads when it starts from `folder`.
std::string path_from(const std::string& folder, std::string_view path);

}  // namespace lambert::cli
