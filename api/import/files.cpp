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
  std::size_t alike = 0;
  bool same_case = true;
  for (; alike < std::min(steps.size(), wanted.size()); ++alike) {
    const std::string_view step = steps[steps.size() - 1 - alike];
    const std::string_view wanted_step = wanted[wanted.size() - 1 - alike];
    if (!importer::is(step, wanted_step)) break;
    same_case = same_case && step == wanted_step;
  }
  if (alike == 0) return 0;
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
