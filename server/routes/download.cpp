#include "server/routes/download.h"

#include "server/base/zip_layout.h"

namespace lambert::server {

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
    for (const StoredFile& file : entries) {
      std::uint32_t checksum = 0;
      file.copy_to([&](std::string_view piece) { checksum = zip_checksum(piece, checksum); });
      sink(zip.header(file.name, file.size, checksum));
      file.copy_to(sink);
    }
    sink(zip.trailer());
  };
  return response;
}

}  // namespace lambert::server
