#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lambert::server {

/// Continues the checksum of a ZIP entry, which starts at 0.
std::uint32_t zip_checksum(std::string_view bytes, std::uint32_t so_far = 0);

/// The bytes that go around files to make them a ZIP archive (PKWARE's APPNOTE, section 4.3).
///
/// Nothing is compressed: pictures are already, and to deflate a depth buffer takes longer than to
/// draw it. So the files themselves need never be copied, which ZIP libraries insist on, and an
/// archive can be sent as it is made, with its size known beforehand.
class ZipLayout {
 public:
  /// What goes before the next file. A name that would lead out of the folder where the archive is
  /// unpacked is made harmless.
  std::string header(std::string_view name, std::uint64_t size, std::uint32_t checksum);
  /// What goes after the last.
  std::string trailer() const;

  std::uint64_t archive_size() const { return offset_ + trailer().size(); }

 private:
  std::string directory_;
  std::uint64_t entries_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace lambert::server
