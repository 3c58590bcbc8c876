#include <filesystem>
#include <fstream>
#include <span>

#include "api/import/base/path_steps.h"
#include "api/import/base/problems.h"
#include "api/import/base/words.h"
#include "api/import/files.h"
#include "renderer/base/buffer.h"
#include "renderer/base/huge_pages.h"

namespace lambert {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with that name, in whatever letter case it has.
fs::path entry_named(const fs::path& folder, std::string_view name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return name;
  fs::path found;
  for (fs::directory_iterator entry(folder / ".", error), end; entry != end;
       entry.increment(error)) {
    const fs::path candidate = entry->path().filename();
    // A folder lists its entries in no fixed order.
    if (importer::is(candidate.native(), name) && (found.empty() || candidate < found)) {
      found = candidate;
    }
  }
  return found;
}

/// `start` and then `steps`, as they are spelled under `root`; empty if they are not there.
fs::path follow_steps(const fs::path& root, fs::path start,
                      std::span<const std::string_view> steps) {
  for (const std::string_view step : steps) {
    const fs::path entry = entry_named(root / start, step);
    if (entry.empty()) return {};
    start /= entry;
  }
  return start;
}

}  // namespace

std::optional<File> FolderFiles::open(std::string_view name) const {
  const fs::path path = fs::path(folder_.empty() ? "." : folder_) / name;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // Fails for all but regular files.
  if (error) return {};

  const auto bytes = std::make_shared<Buffer<char>>(size);
  prefer_huge_pages(bytes->data(), size);
  File file{std::string(name), {bytes->data(), bytes->size()}, bytes};
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes->data(), static_cast<std::streamsize>(size))) {
    importer::Place{file}.fail("it cannot be read: " + std::generic_category().message(errno));
  }
  return file;
}

std::optional<File> FolderFiles::open_beside(const File& referrer, std::string_view name) const {
  if (name.starts_with('/')) {
    if (std::optional<File> file = open(name)) return file;
  }
  // C:\Users\ann\maps\wood.png is looked for as maps/wood.png too, and last as wood.png.
  const std::vector<std::string_view> steps = importer::path_steps(name);
  const fs::path root = folder_.empty() ? "." : folder_;
  for (std::span rest(steps); !rest.empty(); rest = rest.subspan(1)) {
    const fs::path path = follow_steps(root, importer::folder_of(referrer.name), rest);
    if (std::optional<File> file = open(path.native())) return file;
  }
  return {};
}

}  // namespace lambert
