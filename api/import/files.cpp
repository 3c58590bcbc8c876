#include "api/import/files.h"

#include "api/import/base/path_steps.h"
#include "api/import/base/problems.h"
#include "api/import/base/words.h"

namespace lambert {
namespace {

/// How well a file's path answers to a wanted one: the more steps agree at their ends the better,
/// then no step left over, then the right letter case. It is 0 when the file names differ.
std::size_t likeness(const std::vector<std::string_view>& wanted, std::string_view path) {
  const std::vector<std::string_view> steps = importer::path_steps(path);
  const auto first_unlike =
      std::mismatch(steps.rbegin(), steps.rend(), wanted.rbegin(), wanted.rend(), importer::is)
          .first;
  const std::size_t alike = first_unlike - steps.rbegin();
  if (alike == 0) return 0;
  const bool same_case = std::equal(steps.rbegin(), first_unlike, wanted.rbegin());
  return 4 * alike + (alike == steps.size() ? 2 : 0) + (same_case ? 1 : 0);
}

}  // namespace

File File::owning(std::string name, std::string bytes) {
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  return {std::move(name), *kept, kept};
}

MemoryFiles::MemoryFiles(std::vector<File> files, UploadFinder uploads)
    : files_(std::move(files)), uploads_(std::move(uploads)) {}

// Browsers and curl send a file's name without its folders, so the ends of paths are compared.
std::optional<File> MemoryFiles::open(std::string_view name) const {
  const std::vector<std::string_view> wanted = importer::path_steps(name);
  const File* best = nullptr;
  std::size_t best_likeness = 0;
  bool tied = false;
  for (const File& file : files_) {
    const std::size_t score = likeness(wanted, file.name);
    if (score > best_likeness) {
      best = &file;
      best_likeness = score;
      tied = false;
    } else if (best != nullptr && score == best_likeness && file.bytes != best->bytes) {
      tied = true;
    }
  }
  if (tied) {
    throw InputError(InputError::Kind::wrong,
                     "more than one of the files sent could be " + in_quotes(name) +
                         "; send them under different names, or with their folders");
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

std::optional<File> MemoryFiles::open_beside(const File& referrer, std::string_view name) const {
  return open(std::string(importer::folder_of(referrer.name)).append(name));
}

std::optional<Upload> MemoryFiles::find_upload(std::string_view name) const {
  return uploads_ ? uploads_(name) : std::nullopt;
}

}  // namespace lambert
