#include "server/jobs/files.h"

#include "server/base/digest.h"

namespace lambert::server {

std::uint64_t size_of(const std::vector<FileView>& files) {
  std::uint64_t size = 0;
  for (const FileView& file : files) size += file.bytes.size();
  return size;
}

std::string digest_of(const std::vector<FileView>& files) {
  std::string digests;
  for (const FileView& file : files) digests += sha256(file.name) + sha256(file.bytes);
  return sha256(digests);
}

}  // namespace lambert::server
