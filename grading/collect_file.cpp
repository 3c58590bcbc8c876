#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "grading/suite.h"

namespace lambert::grading {
namespace {

/// A walk down a path. Each step starts from the folder that is open, so nothing that a student's
/// program still changes can send it elsewhere.
class Walk {
 public:
  explicit Walk(const std::string& folder)
      : place_(::open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)), error_(errno) {}
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() {
    if (place_ >= 0) ::close(place_);
  }

  void step(const std::string& name) {
    if (place_ < 0 || name.empty()) return;
    // Without O_NONBLOCK, a named pipe would hold the grader for ever.
    const int next = ::openat(place_, name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    error_ = errno;
    ::close(place_);
    place_ = next;
  }

  /// Returns what is wrong, or nothing.
  std::string read(std::uint64_t max_bytes, std::string& bytes) const {
    if (place_ < 0 && error_ == ENOENT) return "is missing";
    if (place_ < 0 && error_ == ELOOP) return "is a symbolic link, or lies behind one";
    if (place_ < 0) return unreadable(error_);
    struct stat status{};
    if (::fstat(place_, &status) != 0 || !S_ISREG(status.st_mode)) return "is not a plain file";
    if (std::cmp_greater(status.st_size, max_bytes)) {
      return "is over the limit of " + std::to_string(max_bytes) + " bytes";
    }
    bytes.resize(status.st_size);
    for (std::size_t size = 0; size < bytes.size();) {
      const ssize_t got = ::read(place_, bytes.data() + size, bytes.size() - size);
      if (got < 0) return unreadable(errno);
      if (got == 0) bytes.resize(size);
      size += got;
    }
    return {};
  }

 private:
  static std::string unreadable(int error) {
    return "cannot be read: " + std::generic_category().message(error);
  }

  int place_;
  int error_;
};

}  // namespace

HandedIn collect_file(const std::string& folder, const std::string& name, std::uint64_t max_bytes) {
  Walk walk(folder);
  for (std::size_t start = 0; start < name.size();) {
    const std::size_t end = std::min(name.find('/', start), name.size());
    walk.step(name.substr(start, end - start));
    start = end + 1;
  }
  std::string bytes;
  const std::string problem = walk.read(max_bytes, bytes);
  if (!problem.empty()) return {.problem = name + ' ' + problem + '.'};
  return {.file = File::owning(name, std::move(bytes))};
}

}  // namespace lambert::grading
