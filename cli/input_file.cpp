#include "cli/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "cli/command.h"
#include "server/base/descriptor.h"

namespace lambert::cli {

Buffer<char> read_input_file(const std::string& path, std::uint64_t limit) {
  const std::string name = path == "-" ? "standard input" : path;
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

bool is_same_file(const std::string& a, const std::string& b) {
  struct stat first{};
  struct stat second{};
  return ::stat(a.c_str(), &first) == 0 && ::stat(b.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

}  // namespace lambert::cli
