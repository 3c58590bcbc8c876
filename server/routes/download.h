#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/http/message.h"
#include "server/jobs/store.h"

namespace lambert::server {

/// The headers of a file. Its name is suggested to the client if that is safe.
HttpResponse download_named(std::string_view name, std::string_view content_type);

HttpResponse download_file(const StoredFile& file, std::string_view content_type);
HttpResponse download_zip(std::string_view name, std::vector<StoredFile> files);

}  // namespace lambert::server
