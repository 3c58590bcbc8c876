#include "server/base/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include "server/base/digest.h"
#include "server/base/refusal.h"

namespace lambert::server {
namespace {

constexpr std::uint64_t size_that_moves_to_disk = 48 * mebibyte;

Descriptor nameless_file(const std::string& folder) {
  make_private_folder(folder);  // With Redis, nothing else has needed it.
  const std::string path = folder + "/" + random_hex(16);
  Descriptor file(path, O_RDWR | O_CREAT | O_EXCL);
  ::unlink(path.c_str());
  return file;
}

}  // namespace

void Spool::append(std::string bytes) {
  const std::uint64_t count = bytes.size();
  const bool stays_small = pieces_.empty() || size_ + count < size_that_moves_to_disk;
  if (!file_.is_open() && stays_small && memory_.try_grow(bytes.capacity())) {
    pieces_.push_back(std::move(bytes));
  } else {
    if (!file_.is_open()) move_to_disk();
    reserve_disk(count);
    file_.write(bytes);
  }
  size_ += count;
}

void Spool::copy_to(const ByteSink& sink) const {
  if (file_.is_open()) file_.copy_to(sink, 0, size_);
  for (const std::string& piece : pieces_) sink(piece);
}

void Spool::move_to_disk() {
  reserve_disk(size_);
  file_ = nameless_file(space_.folder);
  for (const std::string& piece : std::exchange(pieces_, {})) file_.write(piece);
  memory_.release();
}

void Spool::reserve_disk(std::uint64_t extra) {
  if (!disk_.try_grow(extra)) throw Refusal(Fault::busy, "too many large answers are being sent");
}

}  // namespace lambert::server
