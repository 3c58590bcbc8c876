#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "server/server.h"
#include "tests/server/support/client.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/temp_folder.h"
#include "tests/server/support/waiting.h"

namespace lambert::testing {

using Json = nlohmann::json;
using server::kibibyte;
using server::mebibyte;
using server::Settings;

inline Json json_of(const Reply& reply) { return Json::parse(reply.body); }
/// How an answer departs from the OpenAPI document. Empty if it does not.
std::string departure_from_openapi(const std::string& method, const std::string& target,
                                   const Reply& reply);

/// A server in this process. Each answer that `ask` gets is held against the OpenAPI document.
struct TestServer {
  explicit TestServer(const std::function<void(Settings&)>& adjust = {});

  void restart();
  Client connect() const { return Client(server->address().port); }

  Reply ask(const std::string& method, const std::string& target, std::string_view body = "",
            const Fields& headers = {}) const;
  Reply get(const std::string& target, const Fields& headers = {}) const {
    return ask("GET", target, "", headers);
  }
  Reply post(const std::string& target, std::string_view body, const Fields& headers = {}) const {
    return ask("POST", target, body, headers);
  }
  Reply post_form(const std::string& target, const std::vector<FormPart>& parts) const {
    return post(target, form_body(parts), form_headers());
  }

  /// Returns the job's address.
  std::string submit(const std::string& scene) const;
  double metric(const std::string& series) const;
  bool comes_to(const std::string& series, double value) const {
    return eventually([&] { return metric(series) == value; });
  }

  TempFolder folder;
  Settings settings;
  std::unique_ptr<server::Server> server;
};

inline constexpr const char* slow_workers_busy = R"(lambert_running_jobs{lane="slow"})";

}  // namespace lambert::testing
