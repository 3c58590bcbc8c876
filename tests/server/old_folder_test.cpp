// format-1/ is what a killed server left: an asset, and a job of each status but running.

#include "server/jobs/sqlite/database.h"
#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

void copy_old_folder(const std::string& to) {
  const std::string from = LAMBERT_SOURCE_DIR "/tests/server/format-1";
  std::filesystem::copy(from + "/bundles", to + "/bundles");
  std::ifstream dump(from + "/lambert.sql");
  server::Database(to + "/lambert.db").execute_script({std::istreambuf_iterator(dump), {}});
}

TEST_CASE("a data folder in the first released format opens whole") {
  const TestServer server([](Settings& settings) {
    copy_old_folder(settings.data_dir);
    settings.api_keys = {"ann"};
    settings.retention = 100 * 365 * 86400.0;
  });
  const Fields ann{{"Authorization", "Bearer ann"}};
  const Json jobs = json_of(server.get("/v1/jobs", ann))["jobs"];
  REQUIRE(jobs.size() == 4);
  CHECK(jobs[1]["status"] == "cancelled");
  CHECK(jobs[2]["error"]["status"] == 504);
  CHECK(is_flag(server.get(jobs[3]["outputs"]["color.png"], ann).body, 1));

  const std::string queued = "/v1/jobs/" + jobs[0]["id"].get<std::string>();
  CHECK(server.get(queued + "?wait=60", ann).word("status") == "succeeded");
  CHECK(is_flag(server.get(queued + "/outputs/color.png", ann).body, 2, 1000, 1000));

  const std::string asset =
      "sha256:cda4e778f88632f3df579f94b8d69e59cb4b5cce953e41622bfcdba5a792045a";
  CHECK(unzip(server.get("/v1/assets/" + asset, ann).body).at("wall.mtl") == "newmtl plain\n");
  const Reply again =
      server.post("/v1/jobs?width=1000&height=1000", flag_scene_of(unlit_model(asset, 2)),
                  {ann[0], {"Idempotency-Key", "last"}});
  CHECK(again.header("Location") == queued);
}

}  // namespace
}  // namespace lambert::testing
