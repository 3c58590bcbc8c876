#include <future>

#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

TEST_CASE("a job's outputs are served one by one and as a ZIP, also after a restart") {
  TestServer server;
  const std::string job =
      server.post("/v1/jobs?outputs=color.png,report.json&height=8", flag_scene(0xabcdef))
          .header("Location");
  Json ended = json_of(server.get(job + "?wait=60"));
  CHECK(ended["status"] == "succeeded");
  CHECK(ended["progress"] == 1);
  server.restart();

  CHECK(json_of(server.get(job)) == ended);
  const std::string png = server.get(ended["outputs"]["color.png"]).body;
  CHECK(is_flag(png, 0xabcdef, 32, 8));
  CHECK(server.get(job + "/outputs/report.json").status == 200);
  CHECK(unzip(server.get(job + "/outputs").body).at("color.png") == png);
  CHECK(server.get(job + "/outputs/../../lambert.db").status == 404);

  Client old = server.connect();
  old.send("GET " + job + "/outputs/ HTTP/1.0\r\n\r\n");
  CHECK(unzip(old.receive().body).size() == 2);

  CHECK(server.ask("DELETE", job).status == 204);
  CHECK(server.get(job).status == 404);
  CHECK(server.get(job + "/outputs").status == 404);
}

TEST_CASE("a job keeps the files of its form, and names its views' outputs by folder") {
  const TestServer server;
  const std::string with_file =
      server
          .post_form("/v1/jobs", {{"scene", "s.json", flag_scene_of(unlit_model("w.obj", 9))},
                                  {"w", "w.obj", wall_obj()}})
          .header("Location");
  const std::string with_views = server.submit(many_views_scene(3));
  server.get(with_file + "?wait=60");
  CHECK(is_flag(server.get(with_file + "/outputs/color.png").body, 9));
  CHECK(json_of(server.get(with_views + "?wait=60"))["outputs"].size() == 3);
  CHECK(server.get(with_views + "/outputs/0002/color.png").status == 200);
}

TEST_CASE("the same Idempotency-Key gives the same job, and 409 with another request") {
  const TestServer server;
  const Fields key{{"Idempotency-Key", "k1"}};
  const std::string id = server.post("/v1/jobs?width=8&height=8", flag_scene(1), key).word("id");
  CHECK(server.post("/v1/jobs?height=8&width=8", flag_scene(1), key).word("id") == id);
  CHECK(server.post("/v1/jobs?width=8&height=8", flag_scene(2), key).status == 409);
  CHECK(server.post("/v1/jobs?width=8&height=9", flag_scene(1), key).status == 409);
  CHECK(json_of(server.get("/v1/jobs"))["jobs"].size() == 1);
}

TEST_CASE("a running job shows progress, lets short ones pass, and can be stopped") {
  const TestServer server([](Settings& settings) { settings.queue_limit = 2; });
  const std::string running = server.submit(endless_scene());
  REQUIRE(eventually([&] { return json_of(server.get(running + "?wait=0.05"))["progress"] > 0; }));
  CHECK(server.get(running + "/outputs").status == 409);
  const std::string queued = server.submit(endless_scene());
  CHECK(server.get(server.submit(flag_scene(1)) + "?wait=60").word("status") == "succeeded");
  CHECK(server.get(queued).word("status") == "queued");

  const std::string last = server.submit(endless_scene());
  CHECK(server.post("/v1/jobs", flag_scene(1)).status == 429);
  CHECK(server.post(last + "/cancel", "").word("status") == "cancelled");
  CHECK(server.post(running + "/cancel", "").word("status") == "cancelled");
  CHECK(eventually([&] { return server.get(queued).word("status") == "running"; }));
  CHECK(server.ask("DELETE", queued).status == 204);
  CHECK(server.comes_to(slow_workers_busy, 0));
  CHECK(server.metric(R"(lambert_jobs_total{status="cancelled"})") == 2);
  CHECK(server.metric(R"(lambert_jobs_total{status="succeeded"})") == 1);
}

TEST_CASE("a radiosity job serves its picture so far while it runs") {
  const TestServer server;
  // In a white room, this tolerance takes thousands of passes.
  const std::string job = server.submit(R"({"renderer": "radiosity", "width": 32, "height": 24,
    "radiosity": {"patches": 20000, "tolerance": 0}, "camera": {"position": [0, 0, 0.5]},
    "lights": [{"type": "point", "position": [0, 0, 0]}],
    "objects": [{"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1], "material": {}}]})");
  Reply first;
  REQUIRE(eventually([&] { return (first = server.get(job + "/preview.png")).status == 200; }));
  CHECK(first.body.substr(1, 3) == "PNG");
  CHECK(eventually([&] { return json_of(server.get(job))["progress"] > 0; }));
  CHECK(server.post(job + "/cancel", "").word("status") == "cancelled");
  CHECK(server.get(job + "/preview.png").status == 409);
  CHECK(server.get("/v1/jobs/unknown/preview.png").status == 404);
}

TEST_CASE("the list is paged, and filtered by status") {
  const TestServer server;
  std::vector<std::string> expected;
  for (int i = 0; i < 5; ++i) {
    expected.insert(expected.begin(),
                    server.get(server.submit(flag_scene(i)) + "?wait=60").word("id"));
  }
  server.post(server.submit(endless_scene()) + "/cancel", "");

  std::vector<std::string> listed;
  for (Json next = "/v1/jobs?status=succeeded&limit=2"; !next.is_null();) {
    Json page = json_of(server.get(next));
    for (const Json& job : page["jobs"]) listed.push_back(job["id"]);
    next = page["next"];
  }
  CHECK(listed == expected);
  for (const std::string query : {"?status=done", "?limit=0", "?cursor=x", "/x?wait=nan"}) {
    CHECK(server.get("/v1/jobs" + query).status == 400);
  }
}

TEST_CASE("a store that is full answers 507 until something expires") {
  const TestServer server([](Settings& settings) {
    settings.disk_budget = 64 * kibibyte;
    settings.retention = 0.5;
  });
  CHECK(server.post("/v1/jobs?width=640&height=480", flag_scene(1)).status == 507);
  CHECK(server.post("/v1/assets", std::string(64 * kibibyte, 'x')).status == 507);
  CHECK(server.get("/readyz").status == 200);
  const std::string job = server.submit(flag_scene(1));
  CHECK(eventually([&] { return server.get(job).status == 404; }));
  CHECK(server.metric("lambert_disk_used_bytes") == 0);
}

TEST_CASE("a server that stops takes no work, and leaves unfinished jobs queued") {
  TestServer server([](Settings& settings) { settings.grace = 600; });
  const std::string job = server.submit(endless_scene());
  REQUIRE(eventually([&] { return server.get(job).word("status") == "running"; }));
  Client caller = server.connect();
  caller.send(request_text("POST", "/v1/render", endless_scene()));
  REQUIRE(server.comes_to(R"(lambert_queue_depth{queue="slow"})", 1));

  std::atomic<bool> hurry = false;
  auto stopping =
      std::async(std::launch::async, [&] { server.server->stop([&] { return hurry.load(); }); });
  CHECK(eventually([&] { return server.get("/readyz").status == 503; }));
  CHECK(server.post("/v1/jobs", flag_scene(1)).status == 503);
  CHECK(server.get("/healthz").status == 200);
  CHECK(server.get(job).word("status") == "running");
  hurry = true;
  CHECK(caller.receive().status == 503);
  stopping.get();

  for (int restarts = 0; restarts < 4; ++restarts) {  // None of them counts as a crash.
    server.restart();
    CHECK(eventually([&] { return server.get(job).word("status") == "running"; }));
  }
}

}  // namespace
}  // namespace lambert::testing
