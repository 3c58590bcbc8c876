#include "server/base/zip_writer.h"

#include <minizip/zip.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

namespace lambert::server {
namespace {

std::string harmless_entry_name(std::string_view name) {
  std::string safe(name.empty() ? "file" : name);
  std::ranges::replace(safe, '\\', '/');
  std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' || c == ':'; }, '_');
  if (safe.front() == '/') safe.front() = '_';
  for (auto at = safe.find("../"); at != std::string::npos; at = safe.find("../", at)) {
    safe.replace(at, 2, "__");
  }
  return safe;
}

}  // namespace

/// The spool as the seekable file that minizip wants: it goes back to fill in an entry's header.
struct ZipWriter::State {
  explicit State(Spool& target) : spool(target) {}

  Spool& spool;
  std::uint64_t drained = 0;  ///< The place in the archive of the spool's first byte.
  std::uint64_t position = 0;
  bool abandoned = false;
  std::exception_ptr error;  ///< It cannot be thrown through C.
  zipFile zip = nullptr;

  static uLong write(void* self, void* /*stream*/, const void* bytes, uLong size) {
    State& state = *static_cast<State*>(self);
    if (state.abandoned) return 0;
    try {
      state.spool.write_at(state.position - state.drained, {static_cast<const char*>(bytes), size});
    } catch (...) {
      state.error = std::current_exception();
      state.abandoned = true;
      return 0;
    }
    state.position += size;
    return size;
  }

  static long seek(void* self, void* /*stream*/, ZPOS64_T offset, int origin) {
    if (origin != ZLIB_FILEFUNC_SEEK_SET) return -1;
    static_cast<State*>(self)->position = offset;
    return 0;
  }

  void check(int result) const {
    if (error) std::rethrow_exception(error);
    if (result != ZIP_OK) throw std::runtime_error("cannot write a ZIP archive");
  }
};

ZipWriter::ZipWriter(Spool& spool) : state_(std::make_unique<State>(spool)) {
  zlib_filefunc64_def file{};
  file.opaque = state_.get();
  file.zopen64_file = [](void* self, const void*, int) { return self; };
  file.zwrite_file = State::write;
  file.zseek64_file = State::seek;
  file.ztell64_file = [](void* self, void*) -> ZPOS64_T {
    return static_cast<State*>(self)->position;
  };
  file.zclose_file = file.zerror_file = [](void*, void*) { return 0; };
  state_->zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &file);
  if (state_->zip == nullptr) throw std::bad_alloc();
}

ZipWriter::~ZipWriter() {
  state_->abandoned = true;
  if (state_->zip != nullptr) zipClose(state_->zip, nullptr);
}

void ZipWriter::add(std::string_view name, std::uint64_t size, const ByteSource& content) {
  constexpr uLong made_on_unix = 3 << 8;
  constexpr uLong name_is_utf8 = 1 << 11;
  zip_fileinfo info{};  // A fixed date, so that the same files give the same archive.
  info.tmz_date.tm_year = 1980;
  info.tmz_date.tm_mday = 1;
  info.external_fa = uLong{0100644} << 16;
  const int needs_zip64 = size >= std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
  state_->check(zipOpenNewFileInZip4_64(state_->zip, harmless_entry_name(name).c_str(), &info,
                                        nullptr, 0, nullptr, 0, nullptr, 0, 0, 0, 0, 0, 0, nullptr,
                                        0, made_on_unix, name_is_utf8, needs_zip64));
  content([&](std::string_view piece) {
    state_->check(zipWriteInFileInZip(state_->zip, piece.data(), piece.size()));
  });
  state_->check(zipCloseFileInZip(state_->zip));
}

void ZipWriter::add(std::string_view name, std::string_view content) {
  add(name, content.size(), [&](const ByteSink& sink) {
    for (std::size_t at = 0; at < content.size(); at += mebibyte)
      sink(content.substr(at, mebibyte));
  });
}

void ZipWriter::finish() { state_->check(zipClose(std::exchange(state_->zip, nullptr), nullptr)); }

void ZipWriter::drain(const ByteSink& sink) {
  state_->spool.copy_to(sink);
  state_->drained += state_->spool.size();
  state_->spool.clear();
}

}  // namespace lambert::server
