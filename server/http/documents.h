#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/message.h"
#include "server/jobs/store.h"
#include "server/settings.h"

// The JSON that the server writes, as openapi.json describes it. Users' text that is not UTF-8 gets
// replacement characters.

namespace lambert::server {

inline HttpResponse json_response(std::string document, int status = 200) {
  return {status, "application/json", std::move(document)};
}

std::string job_url(const std::string& id);

std::string problem_document(const Failure& failure);
std::string job_document(const JobRecord& job);
std::string job_page_document(const JobPage& page, const JobQuery& query);
std::string asset_document(const std::string& id, const std::vector<StoredFile>& files);
std::string validation_document(const std::vector<std::string>& warnings,
                                const std::vector<std::string>& outputs);
std::string limits_document(const Settings& settings, std::uint64_t store_budget);

/// A JSON string in printable ASCII, which is safe in a header or a log.
std::string ascii_json_string(std::string_view text);
/// A JSON list that is short enough for a header. If need be its last entry counts the rest.
std::string warnings_header(const std::vector<std::string>& warnings);

/// The OpenAPI 3.1 description of the server.
std::string_view openapi_document();

}  // namespace lambert::server
