#include "server/base/zip_layout.h"

#include <isa-l/crc.h>

#include <algorithm>

namespace lambert::server {
namespace {

// A field that is all ones says that its value is in a ZIP64 record.
constexpr std::uint64_t full_16 = 0xffff;
constexpr std::uint64_t full_32 = 0xffffffff;
constexpr int zip_version = 10;
constexpr int zip64_version = 45;
constexpr int made_on_unix = 3 << 8 | zip64_version;

template <int Bytes>
std::string field(std::uint64_t value) {
  std::string little_endian(Bytes, '\0');
  for (int i = 0; i < Bytes; ++i) little_endian[i] = static_cast<char>(value >> 8 * i);
  return little_endian;
}

std::string harmless_entry_name(std::string_view name) {
  std::string safe(name.empty() ? "file" : name.substr(0, full_16));
  std::ranges::replace(safe, '\\', '/');
  std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' || c == ':'; }, '_');
  if (safe.front() == '/') safe.front() = '_';
  for (auto at = safe.find("../"); at != std::string::npos; at = safe.find("../", at)) {
    safe.replace(at, 2, "__");
  }
  return safe;
}

std::string zip64_extra(const std::string& values) {
  return values.empty() ? "" : field<2>(1) + field<2>(values.size()) + values;
}

}  // namespace

std::uint32_t zip_checksum(std::string_view bytes, std::uint32_t so_far) {
  return crc32_gzip_refl(so_far, reinterpret_cast<const unsigned char*>(bytes.data()),
                         bytes.size());
}

std::string ZipLayout::header(std::string_view name, std::uint64_t size, std::uint32_t checksum) {
  constexpr int name_is_utf8 = 1 << 11;
  constexpr int stored = 0;
  constexpr int start_of_1980 = (1 << 5 | 1) << 16;  // The same files give the same archive.
  constexpr std::uint64_t readable_file = std::uint64_t{0100644} << 16;

  const std::string safe_name = harmless_entry_name(name);
  const std::string large_sizes = size >= full_32 ? field<8>(size) + field<8>(size) : "";
  const std::string large_offset = offset_ >= full_32 ? field<8>(offset_) : "";
  const std::string local_extra = zip64_extra(large_sizes);
  const std::string central_extra = zip64_extra(large_sizes + large_offset);
  const std::string small_size = field<4>(std::min(size, full_32));
  const std::string description = field<2>(central_extra.empty() ? zip_version : zip64_version) +
                                  field<2>(name_is_utf8) + field<2>(stored) +
                                  field<4>(start_of_1980) + field<4>(checksum) + small_size +
                                  small_size + field<2>(safe_name.size());

  const std::string no_comment_disk_or_flags(6, '\0');
  directory_ += "PK\1\2" + field<2>(made_on_unix) + description + field<2>(central_extra.size()) +
                no_comment_disk_or_flags + field<4>(readable_file) +
                field<4>(std::min(offset_, full_32)) + safe_name + central_extra;
  std::string local =
      "PK\3\4" + description + field<2>(local_extra.size()) + safe_name + local_extra;
  ++entries_;
  offset_ += local.size() + size;
  return local;
}

std::string ZipLayout::trailer() const {
  const std::string first_disk = field<4>(0);
  const std::uint64_t end = offset_ + directory_.size();
  std::string bytes = directory_;
  if (entries_ >= full_16 || end >= full_32) {
    const std::string record = field<2>(made_on_unix) + field<2>(zip64_version) + first_disk +
                               first_disk + field<8>(entries_) + field<8>(entries_) +
                               field<8>(directory_.size()) + field<8>(offset_);
    bytes += "PK\6\6" + field<8>(record.size()) + record;
    bytes += "PK\6\7" + first_disk + field<8>(end) + field<4>(1);
  }
  const std::string count = field<2>(std::min(entries_, full_16));
  const std::string no_comment = field<2>(0);
  return bytes + "PK\5\6" + first_disk + count + count +
         field<4>(std::min<std::uint64_t>(directory_.size(), full_32)) +
         field<4>(std::min(offset_, full_32)) + no_comment;
}

}  // namespace lambert::server
