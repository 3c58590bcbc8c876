#include "server/routes/download.h"

#include "server/base/zip_layout.h"

namespace lambert::server {
namespace {

/// Its checksum goes before it, so a file that is too large to hold is read twice.
void send_zip_entry(const StoredFile& file, ZipLayout& zip, const ByteSink& sink) {
  const bool is_held = file.size <= 256 * kibibyte;
  const std::string bytes = is_held ? file.read() : "";
  const ByteSource source = is_held ? [&](const ByteSink& to) { to(bytes); } : file.copy_to;
  std::uint32_t checksum = 0;
  source([&](std::string_view piece) { checksum = zip_checksum(piece, checksum); });
  sink(zip.header(file.name, file.size, checksum));
  source(sink);
}

}  // namespace

HttpResponse download_named(std::string_view name, std::string_view content_type) {
  HttpResponse response;
  response.content_type = content_type;
  const std::string base_name(name.substr(name.rfind('/') + 1));
  if (is_plain_word(base_name) && !base_name.starts_with('.')) {
    response.headers.emplace_back("Content-Disposition", "inline; filename=\"" + base_name + "\"");
  }
  return response;
}

HttpResponse download_file(const StoredFile& file, std::string_view content_type) {
  HttpResponse response = download_named(file.name, content_type);
  response.stream = file.copy_to;
  response.stream_size = file.size;
  return response;
}

HttpResponse download_zip(std::string_view name, std::vector<StoredFile> files) {
  ZipLayout trial;
  for (const StoredFile& file : files) trial.header(file.name, file.size, 0);

  HttpResponse response = download_named(name, "application/zip");
  response.stream_size = trial.archive_size();
  response.stream = [entries = std::move(files)](const ByteSink& sink) {
    ZipLayout zip;
    for (const StoredFile& file : entries) send_zip_entry(file, zip, sink);
    sink(zip.trailer());
  };
  return response;
}

}  // namespace lambert::server
