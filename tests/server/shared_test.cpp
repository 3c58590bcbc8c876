// Servers and workers that share a Redis. `alone` is a server with a store of its own, to compare.

#include "tests/catch.h"
#include "tests/server/support/redis_program.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

/// A server with no workers, and two workers.
struct Fleet {
  explicit Fleet(const std::function<void(Settings&)>& adjust = [](Settings&) {})
      : front([&](Settings& settings) {
          settings.redis = redis.url();
          settings.workers = 0;
          adjust(settings);
        }) {}

  void as_worker(Settings& settings) const {
    settings.redis = redis.url();
    settings.is_worker = true;
  }

  double at_workers(const std::string& series) const {
    return first.metric(series) + second.metric(series);
  }

  RedisProgram redis;
  TestServer front;
  TestServer first{std::bind_front(&Fleet::as_worker, this)};
  TestServer second{std::bind_front(&Fleet::as_worker, this)};
};

constexpr const char* parts_started = "lambert_parts_started_total";

TEST_CASE("a server with no workers answers as one that has them, and keeps nothing") {
  const auto lower_limits = [](Settings& settings) {
    settings.limits.pixels = 1024 * kibibyte;
    settings.time_limit = 2;
  };
  const Fleet fleet(lower_limits);
  const TestServer alone(lower_limits);
  const std::string scene = flag_scene(0x336699);
  const std::string png = alone.post("/v1/render", scene).body;
  const auto compare = [&](int status, const std::string& target, const std::string& body,
                           const Fields& headers = {}) {
    const Reply handed_on = fleet.front.post(target, body, headers);
    const Reply expected = alone.post(target, body, headers);
    CAPTURE(target);
    CHECK(handed_on.status == status);
    CHECK(std::is_eq(handed_on.body <=> expected.body));
    for (const char* name : {"Content-Type", "Content-Disposition", "Lambert-Warnings"}) {
      CHECK(handed_on.header(name) == expected.header(name));
    }
  };
  compare(200, "/v1/render", scene);
  compare(200, "/v1/render?format=obj&width=900&height=600&outputs=color.npy,mask.png",
          "mtllib lost.mtl\n" + wall_obj());
  compare(200, "/v1/explain?x=3&y=4", scene, {{"Accept", "text/plain"}});
  compare(200, "/v1/compare", form_body({{"expected", "a.png", png}, {"actual", "b.png", png}}),
          form_headers());
  compare(200, "/v1/grade?format=gradescope",
          form_body({{"scene", "s.json", scene}, {"submission", "a.png", png}}), form_headers());
  compare(422, "/v1/render", R"({"width":0,"objects":[{"type":"sphere","radius":"x"}]})");
  compare(400, "/v1/compare", "no form");
  compare(413, "/v1/render?width=1025&height=1024", scene);
  CHECK(fleet.at_workers(parts_started) >= 8);
  compare(200, "/v1/validate", scene);
  CHECK(fleet.redis.is_clean());
  CHECK(fleet.first.connect().post("/v1/render", scene).status == 404);
}

TEST_CASE("handed-on work keeps to its server's time limit") {
  const Fleet fleet([](Settings& settings) { settings.time_limit = 0.3; });
  CHECK(fleet.front.post("/v1/render", endless_scene()).status == 504);
  const std::string job = fleet.front.submit(endless_scene());
  CHECK(json_of(fleet.front.get(job + "?wait=60"))["error"]["status"] == 504);
}

TEST_CASE("on other machines too, long work holds up no short work, and stops when told to") {
  const Fleet fleet;
  const auto busy_workers_are = [&](int count) {
    return eventually([&] { return fleet.at_workers(slow_workers_busy) == count; });
  };
  const std::string job = fleet.front.submit(endless_scene());
  {
    const Client caller = fleet.front.connect();
    caller.send(request_text("POST", "/v1/render", endless_scene()));
    REQUIRE(busy_workers_are(2));
    CHECK(is_flag(fleet.front.post("/v1/render", flag_scene(7)).body, 7));
    CHECK(eventually([&] { return json_of(fleet.front.get(job))["progress"] > 0; }));
    CHECK(fleet.front.metric("lambert_backlog") == 2);
  }
  CHECK(busy_workers_are(1));
  CHECK(fleet.front.ask("DELETE", job).status == 204);
  CHECK(busy_workers_are(0));
  CHECK(fleet.redis.is_clean());
}

TEST_CASE("any server answers for any job, to its key alone, and workers keep models ready") {
  const auto with_keys = [](Settings& settings) { settings.api_keys = {"ann", "bob"}; };
  const Fleet fleet(with_keys);
  const TestServer other([&](Settings& settings) { settings = fleet.front.settings; });
  const Fields ann{{"Authorization", "Bearer ann"}};
  const Fields bob{{"Authorization", "Bearer bob"}};
  const std::string asset = other.post("/v1/assets?name=w.obj", wall_obj(), ann).word("asset");
  for (Rgb color = 1; color <= 4; ++color) {
    const std::string scene = flag_scene_of(unlit_model(asset, color));
    const Fields once{ann[0], {"Idempotency-Key", std::to_string(color)}};
    const std::string job = fleet.front.post("/v1/jobs", scene, once).header("Location");
    CHECK(other.post("/v1/jobs", scene, once).header("Location") == job);
    CHECK(other.get(job + "?wait=60", ann).word("status") == "succeeded");
    CHECK(is_flag(other.get(job + "/outputs/color.png", ann).body, color));
    CHECK(other.get(job, bob).status == 404);
    CHECK(fleet.front.post("/v1/render", scene, bob).status == 422);
  }
  CHECK(fleet.at_workers(R"(lambert_cache_lookups_total{result="miss"})") <= 2);
}

TEST_CASE("a worker that others can reach shows its metrics only to a key") {
  const RedisProgram redis;
  const TestServer worker([&](Settings& settings) {
    settings.redis = redis.url();
    settings.is_worker = true;
    settings.listen = "0.0.0.0:0";
  });
  CHECK(worker.get("/readyz").status == 200);
  CHECK(worker.get("/metrics").status == 401);
  CHECK(worker.get("/metrics", {{"Authorization", "Bearer any"}}).status == 401);
}

/// What a job leaves, without its times.
struct Outcome {
  std::map<std::string, std::string> files;
  std::vector<std::string> order;
  Json warnings;
};

/// Every third camera looks away, so that there are more blank views than a report names.
Outcome draw_many_views(const TestServer& server) {
  Json scene = Json::parse(many_views_scene(24));
  for (std::size_t i = 0; i < 24; i += 3) scene["cameras"][i]["look_at"] = {0, 0, 99};
  const std::string target =
      "/v1/jobs?renderer=raytrace&shading=gouraud&width=256&height=256&antialias=8&"
      "outputs=report.json,color.png,depth.npy";
  const std::string job = server.post(target, scene.dump()).header("Location");
  const Reply ended = server.get(job + "?wait=60");

  Outcome outcome{unzip(server.get(job + "/outputs").body), {}, json_of(ended)["warnings"]};
  Json report = Json::parse(outcome.files.at("report.json"));
  report.erase("timings_ms");
  outcome.files["report.json"] = report.dump();
  const auto document = nlohmann::ordered_json::parse(ended.body);
  for (const auto& output : document["outputs"].items()) outcome.order.push_back(output.key());
  return outcome;
}

TEST_CASE("many views are spread over the workers, and come out as on one", "[slow]") {
  const Fleet fleet;
  const Outcome spread = draw_many_views(fleet.front);
  const Outcome alone = draw_many_views(TestServer());
  CHECK(spread.files.at("report.json") == alone.files.at("report.json"));
  CHECK((spread.files.size() == 49 && spread.files == alone.files));
  CHECK(spread.order == alone.order);
  CHECK(spread.warnings == alone.warnings);
  CHECK(spread.warnings.back() == "3 more views are empty or black");
  CHECK(fleet.first.metric(parts_started) > 1);
  CHECK(fleet.second.metric(parts_started) > 1);
}

TEST_CASE("while Redis is away requests get 503, and then everything resumes") {
  // The crash may swallow the answer to a claim, and then the job waits for its lease to end.
  Fleet fleet([](Settings& settings) { settings.lease = 2; });
  const std::string job = fleet.front.submit(flag_scene(1));
  fleet.redis.crash();
  for (const Reply& reply :
       {fleet.front.post("/v1/jobs", flag_scene(2)), fleet.front.post("/v1/render", flag_scene(2)),
        fleet.front.post("/v1/assets", "x"), fleet.front.get(job), fleet.front.get("/v1/jobs"),
        fleet.front.get(job + "/outputs"), fleet.front.ask("DELETE", job)}) {
    CHECK(reply.status == 503);
  }
  CHECK(fleet.front.get(job).header("Retry-After") == "1");
  CHECK(fleet.front.get("/readyz").status == 200);
  CHECK(fleet.front.get("/metrics").body.contains("\nlambert_store_up 0"));
  fleet.redis.restart();
  CHECK(is_flag(fleet.front.post("/v1/render", flag_scene(2)).body, 2));
  CHECK(fleet.front.get(job + "?wait=60").word("status") == "succeeded");
}

}  // namespace
}  // namespace lambert::testing
