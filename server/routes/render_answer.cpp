#include "server/routes/render_answer.h"

#include "api/wording.h"
#include "server/base/digest.h"
#include "server/routes/download.h"

namespace lambert::server {

RenderAnswer::RenderAnswer(TransferSpace& space, bool as_json)
    : as_json_(as_json), spool_(std::make_shared<Spool>(space)) {}

void RenderAnswer::add(const std::string& name, std::string bytes) {
  ++file_count_;
  if (as_json_) {
    add_to_json(name, bytes);
  } else if (file_count_ == 1) {
    first_name_ = name;
    first_bytes_ = std::move(bytes);
  } else {
    if (file_count_ == 2) add_to_zip(first_name_, std::exchange(first_bytes_, {}));
    add_to_zip(name, std::move(bytes));
  }
}

void RenderAnswer::add_to_zip(const std::string& name, std::string bytes) {
  spool_->append(zip_.header(name, bytes.size(), zip_checksum(bytes)));
  spool_->append(std::move(bytes));
}

void RenderAnswer::add_to_json(const std::string& name, std::string_view bytes) {
  spool_->append((file_count_ == 1 ? R"({"outputs":{)" : ",") + json_string(name) + R"(:")");
  constexpr std::size_t step = 3 * (64 * kibibyte);  // Base64 takes bytes in threes.
  for (std::size_t at = 0; at < bytes.size(); at += step) {
    spool_->append(base64(bytes.substr(at, step)));
  }
  spool_->append(R"(")");
}

HttpResponse RenderAnswer::finish(const Report& report) {
  HttpResponse response;
  if (as_json_) {
    spool_->append(R"(},"report":)" + report.json + "}\n");
    response.content_type = "application/json";
  } else if (file_count_ > 1) {
    spool_->append(zip_.trailer());
    response = download_named("render.zip", "application/zip");
  } else {
    spool_->append(std::move(first_bytes_));
    response = download_named(first_name_, media_type(first_name_));
  }
  response.stream = [spool = spool_](const ByteSink& sink) { spool->copy_to(sink); };
  response.stream_size = spool_->size();
  return response;
}

}  // namespace lambert::server
