#pragma once

#include <memory>
#include <string>

#include "api/job.h"
#include "server/base/spool.h"
#include "server/base/zip_layout.h"
#include "server/http/message.h"

namespace lambert::server {

/// Packs a render's files as they are made: one as it is, several as a ZIP, or all as JSON.
class RenderAnswer {
 public:
  RenderAnswer(TransferSpace& space, bool as_json);

  void add(const std::string& name, std::string bytes);
  HttpResponse finish(const Report& report);

 private:
  void add_to_zip(const std::string& name, std::string bytes);
  void add_to_json(const std::string& name, std::string_view bytes);

  const bool as_json_;
  const std::shared_ptr<Spool> spool_;
  ZipLayout zip_;
  int file_count_ = 0;
  std::string first_name_;  ///< The first file is held until it is known whether it is alone.
  std::string first_bytes_;
};

}  // namespace lambert::server
