#include "server/routes/download.h"

#include "server/base/zip_writer.h"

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

HttpResponse download_zip(std::string_view name, std::vector<StoredFile> files,
                          TransferSpace& space) {
  HttpResponse response = download_named(name, "application/zip");
  response.stream = [entries = std::move(files), &space](const ByteSink& sink) {
    Spool spool(space);
    ZipWriter zip(spool);
    for (const StoredFile& file : entries) {
      zip.add(file.name, file.size, file.copy_to);
      zip.drain(sink);
    }
    zip.finish();
    zip.drain(sink);
  };
  return response;
}

}  // namespace lambert::server
