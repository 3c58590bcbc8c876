#include "cli/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <system_error>

#include "cli/command.h"
#include "server/base/descriptor.h"

namespace lambert::cli {
namespace {

class FilesRead {
 public:
  void add(const struct stat& file) {
    const std::scoped_lock lock(mutex_);
    // A terminal or a pipe may well be both read and written.
    if (S_ISREG(file.st_mode)) identities_.emplace(file.st_dev, file.st_ino);
  }

  bool has(const struct stat& file) {
    const std::scoped_lock lock(mutex_);
    return identities_.contains({file.st_dev, file.st_ino});
  }

 private:
  std::mutex mutex_;
  std::set<std::pair<dev_t, ino_t>> identities_;
};

FilesRead& files_read() {
  static FilesRead all;
  return all;
}

std::string name_of_input(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace

Buffer<char> read_input_file(const std::string& path, std::uint64_t limit) {
  const std::string name = name_of_input(path);
  const auto check = [&](bool ok) {
    if (!ok)
      throw UsageError("cannot read " + name + ": " + std::generic_category().message(errno));
  };
  const auto check_size = [&](std::uint64_t size) {
    if (size > limit) throw UsageError(name + " is over the limit of " + server::size_text(limit));
  };

  const server::Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY));
  struct stat status{};
  check(file.is_open() && ::fstat(file.number(), &status) == 0);
  check_size(status.st_size);
  files_read().add(status);

  // A byte more than it should have, to find its end without growing. A pipe claims to have none.
  Buffer<char> bytes(std::max<std::size_t>(status.st_size + 1, 16 * server::kibibyte));
  for (std::size_t size = 0;;) {
    if (size == bytes.size()) bytes.resize(std::min<std::uint64_t>(2 * size, limit + 1));
    const ssize_t got = ::read(file.number(), bytes.data() + size, bytes.size() - size);
    check(got >= 0);
    size += got;
    check_size(size);
    if (got == 0) {
      bytes.resize(size);
      return bytes;
    }
  }
}

File open_file(const std::string& path, const Limits& limits) {
  const auto bytes = std::make_shared<const Buffer<char>>(read_input_file(path, limits.body_bytes));
  return {name_of_input(path), {bytes->data(), bytes->size()}, bytes};
}

std::optional<File> InputFolder::open(std::string_view name) const {
  remember_input(path_from(folder_, name));
  return FolderFiles::open(name);
}

void remember_input(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0) files_read().add(status);
}

void refuse_to_overwrite_input(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0 && files_read().has(status)) {
    throw UsageError(path + " is one of this command's inputs; write the output somewhere else");
  }
}

std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

std::string name_in(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string path_from(const std::string& folder, std::string_view path) {
  if (path.starts_with('/')) return std::string(path);
  return folder + (folder.ends_with('/') ? "" : "/") + std::string(path);
}

}  // namespace lambert::cli
