#include "server/base/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include "server/base/digest.h"
#include "server/base/refusal.h"

namespace lambert::server {
namespace {

constexpr std::uint64_t largest_spool_in_memory = 16 * mebibyte;

Descriptor nameless_file(const std::string& folder) {
  const std::string path = folder + "/" + random_hex(16);
  Descriptor file(path, O_RDWR | O_CREAT | O_EXCL);
  ::unlink(path.c_str());
  return file;
}

}  // namespace

void Spool::assign(std::string bytes) {
  clear();
  if (memory_.try_grow(bytes.capacity())) {
    bytes_ = std::move(bytes);
    size_ = bytes_.size();
  } else {
    append(bytes);
  }
}

void Spool::write_at(std::uint64_t offset, std::string_view bytes) {
  if (offset + bytes.size() > size_) grow(offset + bytes.size() - size_);
  if (file_.is_open()) {
    file_.write_at(offset, bytes);
  } else {
    bytes_.replace(offset, bytes.size(), bytes);
  }
}

void Spool::clear() {
  std::string().swap(bytes_);
  file_ = {};
  size_ = 0;
  memory_.release();
  disk_.release();
}

void Spool::copy_to(const ByteSink& sink) const {
  if (file_.is_open()) {
    file_.copy_to(sink, 0, size_);
  } else {
    sink(bytes_);
  }
}

void Spool::grow(std::uint64_t extra) {
  if (file_.is_open()) {
    reserve_disk(extra);
  } else if (size_ + extra > largest_spool_in_memory ||
             !memory_.try_grow(2 * extra)) {  // A string grows by doubling.
    reserve_disk(size_ + extra);
    file_ = nameless_file(space_.folder);
    file_.write(bytes_);
    std::string().swap(bytes_);
    memory_.release();
  }
  size_ += extra;
}

void Spool::reserve_disk(std::uint64_t extra) {
  if (!disk_.try_grow(extra)) throw Refusal(Fault::busy, "too many large answers are being sent");
}

}  // namespace lambert::server
