#include <algorithm>
#include <csignal>

#include "tests/catch.h"
#include "tests/server/support/program.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/waiting.h"

namespace lambert::testing {
namespace {

TEST_CASE("every flag of the server is a variable too, and the flag wins") {
  const TempFolder data;
  const ServerProgram server(data.path(), {{"--max-views", "7", "--time-limit", "2m"},
                                           {"LAMBERT_MAX_VIEWS=8", "LAMBERT_QUEUE_LIMIT=9",
                                            "LAMBERT_MAX_BODY=1.5MiB", "LAMBERT_THREADS=3"}});
  const std::string limits = server.connect().get("/v1/limits").body;
  for (const char* limit : {R"("views":7,)", R"("queued_jobs":9,)", R"("body_bytes":1572864,)",
                            R"("job_seconds":120.0,)"}) {
    CHECK(limits.contains(limit));
  }
  CHECK(server.errors().contains("workers=3 threads=3"));
}

TEST_CASE("a wrong setting keeps the server from starting") {
  const TempFolder data;
  const std::string variable =
      GENERATE("LAMBERT_WORKERS=many", "LAMBERT_MAX_BODY=1parsec", "LAMBERT_NO_AUTH=perhaps",
               "LAMBERT_LOG_FORMAT=xml", "LAMBERT_API_KEYS=,");
  Program program({{"serve", "--listen", "127.0.0.1:0", "--data-dir", data.path()}, {variable}});
  CAPTURE(variable);
  REQUIRE(eventually([&] { return !program.is_running(); }));
  CHECK(program.wait() == 2);
  CHECK(program.errors().contains(variable.substr(0, variable.find('='))));
}

TEST_CASE("the log has a line for each request, with its id and never a key") {
  const TempFolder data;
  const std::string format = GENERATE("text", "json");
  ServerProgram server(
      data.path(), {{"--log-format", format, "--api-keys-file", data.write("keys", "sesame2\n")},
                    {"LAMBERT_API_KEYS=sesame1", "LAMBERT_NO_AUTH=false"}});
  Client client = server.connect();
  const Reply reply = client.get("/v1/jobs", {{"Authorization", "Bearer sesame1"}});
  CHECK(reply.status == 200);
  CHECK(client.get("/v1/x%0Aforged%22%1b", {{"Authorization", "Bearer sesame2"}}).status == 404);
  CHECK(client.get("/v1/jobs?key=sesame1", {{"Authorization", "Bearer sesame3"}}).status == 401);
  server.signal(SIGTERM);
  CHECK(server.wait() == 0);

  const std::string log = server.errors();
  CHECK(std::ranges::count(log, '\n') == 5);  // With `listening` and `stopping`.
  CHECK(log.contains(reply.header("X-Request-Id")));
  CHECK(log.contains(R"("/v1/x\nforged\"\u001b")"));
  CHECK(log.contains(format == "json" ? R"("path":"/v1/jobs","status":401,)"
                                      : "path=/v1/jobs status=401 "));
  CHECK_FALSE(log.contains("sesame"));
}

TEST_CASE("a key that the server makes is shown once, outside the log") {
  const TempFolder data;
  for (const bool is_first : {true, false}) {
    ServerProgram server(data.path(), {{"--listen", "0.0.0.0:0"}});
    const std::string address = "0.0.0.0:" + std::to_string(server.port());
    CHECK(Program({{"health"}, {"LAMBERT_LISTEN=" + address}}).wait() == 0);
    server.signal(SIGINT);
    CHECK(server.wait() == 0);
    const std::string key = data.read("api-key");
    CHECK(server.output().contains(key) == is_first);
    CHECK_FALSE(server.errors().contains(key.substr(0, 16)));
  }
}

TEST_CASE("a second server on the same folder is refused") {
  const TempFolder data;
  const ServerProgram first(data.path());
  Program second({{"serve", "--listen", "127.0.0.1:0", "--data-dir", data.path()}});
  CHECK(second.wait() == 3);
  CHECK(second.errors().contains("another server"));
}

TEST_CASE("on SIGTERM the server finishes what it can, and a second one hurries it") {
  const TempFolder data;
  ServerProgram server(data.path(), {{"--grace", "10m", "--workers", "1"}});
  const std::string address = "127.0.0.1:" + std::to_string(server.port());
  const std::string job = server.connect().post("/v1/jobs", endless_scene()).header("Location");
  REQUIRE(eventually([&] { return server.connect().get(job).word("status") == "running"; }));
  std::vector<Client> callers;
  for (int i = 1; i <= 2; ++i) {
    const std::string scene =
        i == 1 ? flag_scene(
                     5, R"("width":6000,"height":4000,"antialias":2,"outputs":["report.json"],)")
               : endless_scene();
    callers.emplace_back(server.connect()).send(request_text("POST", "/v1/render", scene));
    REQUIRE(eventually([&] { return server.metric(R"(lambert_queue_depth{queue="slow"})") == i; }));
  }

  server.signal(SIGTERM);
  CHECK(eventually(
      [&] { return Program({{"health", "--ready", "--listen", address}}).wait() == 3; }));
  CHECK(Program({{"health", "--listen", address}}).wait() == 0);
  server.connect().post(job + "/cancel", "");
  CHECK(callers[0].receive().status == 200);
  server.signal(SIGTERM);
  CHECK(callers[1].receive().status == 503);
  CHECK(server.wait() == 0);
}

}  // namespace
}  // namespace lambert::testing
