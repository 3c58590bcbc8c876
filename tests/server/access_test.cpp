#include "server/http/access.h"
#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

Fields bearer(const std::string& key) { return {{"Authorization", "Bearer " + key}}; }

TEST_CASE("without keys, other host names and web origins are refused") {
  const TestServer server;
  const auto status = [&](const Fields& headers) { return server.get("/v1/jobs", headers).status; };
  for (const char* host : {"localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]", "[::1]:80"}) {
    CHECK(status({{"Host", host}}) == 200);
  }
  for (const char* host : {"example.test", "localhost.example.test", "127.0.0.1.example.test:80",
                           "localhost:80@example.test"}) {
    CHECK(status({{"Host", host}}) == 403);
  }
  CHECK(status({{"Host", "localhost:80"}, {"Origin", "http://localhost:80"}}) == 200);
  for (const char* origin : {"http://example.test", "http://localhost:81", "null"}) {
    CHECK(status({{"Host", "localhost:80"}, {"Origin", origin}}) == 403);
  }
  CHECK(status({{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Dest", "image"}}) == 403);
}

TEST_CASE("one key cannot see another's jobs or assets, even once they are cached") {
  const TestServer server([](Settings& settings) { settings.api_keys = {"ann", "bob"}; });
  for (const std::string wrong : {"an", "annn", "ann bob", "ANN"}) {
    CHECK(server.get("/v1/jobs", bearer(wrong)).status == 401);
  }
  const std::string asset = server.post("/v1/assets", wall_obj(), bearer("ann")).word("asset");
  const std::string scene = flag_scene_of(unlit_model(asset, 5));
  const std::string job = server.post("/v1/jobs", scene, bearer("ann")).header("Location");
  CHECK(server.get(job + "?wait=60", bearer("ann")).word("status") == "succeeded");

  for (const std::string& path :
       {job, job + "/outputs", job + "/outputs/color.png", "/v1/assets/" + asset}) {
    CHECK(server.get(path, bearer("bob")).status == 404);
    CHECK(server.get(path, bearer("ann")).status == 200);
  }
  CHECK(server.ask("DELETE", job, "", bearer("bob")).status == 404);
  CHECK(server.post("/v1/render", scene, bearer("bob")).status == 422);
  CHECK(json_of(server.get("/v1/jobs", bearer("bob")))["jobs"].empty());
}

TEST_CASE("on another address the server makes a key and keeps it, unless it is told not to") {
  TestServer server([](Settings& settings) { settings.listen = "0.0.0.0:0"; });
  const std::string key = server.server->new_api_key();
  CHECK(key.size() >= 32);
  server.restart();
  CHECK(server.server->new_api_key().empty());
  CHECK(server.get("/v1/jobs").status == 401);
  CHECK(server.get("/v1/jobs", bearer(key)).status == 200);

  server.settings.no_auth = true;
  server.restart();
  CHECK(server.get("/v1/jobs", {{"Host", "example.test"}}).status == 200);
}

TEST_CASE("lists of keys are read as people write them") {
  CHECK(server::parse_api_keys("\xEF\xBB\xBF# staff, all\r\n a1 \r\n\r\nb+/=, c\n") ==
        std::vector<std::string>{"a1", "b+/=", "c"});
  CHECK_THROWS_AS(server::parse_api_keys("two words"), std::invalid_argument);
}

TEST_CASE("addresses are HOST:PORT") {
  using server::Address;
  CHECK(Address::parse("[::1]:80").host == "::1");
  CHECK(Address::parse(":80").text() == "0.0.0.0:80");
  for (const char* wrong :
       {"8080", "host", "host:", "host:65536", "host:-1", "host:8x", "http://h:80"}) {
    CHECK_THROWS_AS(Address::parse(wrong), std::invalid_argument);
  }
}

}  // namespace
}  // namespace lambert::testing
