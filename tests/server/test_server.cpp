#include "tests/server/test_server.h"

#include "tests/catch.h"

namespace lambert::testing {

TestServer::TestServer(const std::function<void(Settings&)>& adjust) {
  settings.listen = "127.0.0.1:0";
  settings.data_dir = folder.path();
  settings.log_format = server::LogFormat::none;
  if (adjust) adjust(settings);
  restart();
}

void TestServer::restart() {
  server.reset();
  server = std::make_unique<server::Server>(settings);
}

Reply TestServer::ask(const std::string& method, const std::string& target, std::string_view body,
                      const Fields& headers) const {
  Reply reply = connect().ask(method, target, body, headers);
  const std::string departure = departure_from_openapi(method, target, reply);
  CAPTURE(method, target, reply.status, departure);
  CHECK(departure.empty());
  return reply;
}

std::string TestServer::submit(const std::string& scene) const {
  const Reply reply = post("/v1/jobs", scene);
  REQUIRE(reply.status == 202);
  return reply.header("Location");
}

double TestServer::metric(const std::string& series) const {
  return testing::metric(connect().get("/metrics").body, series);
}

}  // namespace lambert::testing
