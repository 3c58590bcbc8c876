#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "server/base/bytes.h"
#include "server/base/spool.h"

namespace lambert::server {

/// Writes a ZIP archive into a spool. Nothing is compressed: pictures are already, and deflating a
/// depth buffer takes longer than drawing it.
class ZipWriter {
 public:
  explicit ZipWriter(Spool& spool);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter();

  /// A name that would lead out of the folder where the archive is unpacked is made harmless.
  void add(std::string_view name, std::uint64_t size, const ByteSource& content);
  void add(std::string_view name, std::string_view content);
  void finish();

  /// Empties the spool into `sink`, so that an archive can be sent while it is written.
  void drain(const ByteSink& sink);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lambert::server
