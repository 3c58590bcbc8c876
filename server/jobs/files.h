#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/bytes.h"

// Files on their way into a store, and out of it.

namespace lambert::server {

struct FileView {
  std::string_view name;
  std::string_view bytes;
};

std::uint64_t size_of(const std::vector<FileView>& files);
/// Of their names and bytes, in order. Stores keep it, so it must not change.
std::string digest_of(const std::vector<FileView>& files);

struct StoredFile {
  std::string name;
  std::uint64_t size = 0;
  ByteSource copy_to;  ///< Gives all of the file or throws, even if it is deleted meanwhile.

  std::string read() const {
    std::string bytes;
    bytes.reserve(size + 64);  // Parsers like to read a little past the end.
    copy_to([&](std::string_view piece) { bytes += piece; });
    return bytes;
  }
};

}  // namespace lambert::server
