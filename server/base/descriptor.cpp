#include "server/base/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "renderer/base/buffer.h"

namespace lambert::server {

void throw_system_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

void make_private_folder(const std::string& path) {
  namespace fs = std::filesystem;
  if (fs::create_directories(path)) fs::permissions(path, fs::perms::owner_all);
}

Descriptor::Descriptor(const std::string& path, int flags, unsigned mode)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {
  if (number_ < 0) throw_system_error("cannot open " + path);
}

Descriptor::~Descriptor() {
  if (is_open()) ::close(number_);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0) throw_system_error("cannot write a file");
    bytes.remove_prefix(written);
  }
}

void Descriptor::copy_to(const ByteSink& sink, std::uint64_t offset, std::uint64_t size) const {
  Buffer<char> piece(std::min(size, 128 * kibibyte));
  for (const std::uint64_t end = offset + size; offset < end;) {
    const std::size_t wanted = std::min<std::uint64_t>(piece.size(), end - offset);
    const ssize_t got = ::pread(number_, piece.data(), wanted, static_cast<off_t>(offset));
    if (got == 0) errno = ENODATA;
    if (got <= 0) throw_system_error("cannot read a file");
    sink({piece.data(), static_cast<std::size_t>(got)});
    offset += got;
  }
}

void Descriptor::sync() const {
  if (::fsync(number_) != 0) throw_system_error("cannot flush a file to disk");
}

}  // namespace lambert::server
