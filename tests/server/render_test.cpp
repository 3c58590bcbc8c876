#include <algorithm>

#include "server/base/digest.h"
#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

TEST_CASE("one output comes back as that file, whatever the request's Content-Type") {
  const TestServer server;
  const std::string padded = flag_scene(0x20c040) + std::string(20'000, ' ');
  for (const char* type : {"application/json", "application/x-www-form-urlencoded", "text/plain"}) {
    const Reply reply = server.post("/v1/render", padded, {{"Content-Type", type}});
    CHECK(reply.header("Content-Type") == "image/png");
    CHECK(is_flag(reply.body, 0x20c040));
    CHECK(reply.header("Lambert-Warnings") == "[]");
  }
  CHECK(server.folder.list("bundles").empty());
}

TEST_CASE("a query overrides the scene, and several outputs come back as a ZIP or as JSON") {
  const TestServer server;
  const std::string target = "/v1/render?renderer=raytrace&width=64&outputs=color.png,depth.npy";
  auto files = unzip(server.post(target, flag_scene(0xff8000)).body);
  REQUIRE(files.size() == 2);
  CHECK(is_flag(files["color.png"], 0xff8000, 64));
  CHECK(first_float(files["depth.npy"]) == Approx(2));

  Json answer =
      json_of(server.post(target, flag_scene(0xff8000), {{"Accept", "application/json"}}));
  CHECK(answer["outputs"]["depth.npy"] == server::base64(files["depth.npy"]));
  CHECK(answer["report"]["rays"]["primary"] == 64 * 16);
  CHECK(server.post(target, flag_scene(1), {{"Accept", "application/json;q=0.5, */*"}})
            .header("Content-Type") == "application/zip");
}

TEST_CASE("an answer larger than the memory for transfers is whole") {
  const TestServer server([](Settings& settings) { settings.memory_budget = 80 * mebibyte; });
  auto files = unzip(
      server.post("/v1/render?outputs=depth.npy&width=512&height=512", many_views_scene(24)).body);
  REQUIRE(files.size() == 24);
  CHECK(files["0023/depth.npy"].size() * 24 > server.settings.transfer_memory());
  CHECK(files["0023/depth.npy"] == files["0002/depth.npy"]);  // The cameras repeat.
  CHECK(files["0023/depth.npy"] != files["0022/depth.npy"]);
}

TEST_CASE("a form brings a scene with its files, or a model alone") {
  const TestServer server;
  const std::string scene = flag_scene_of(unlit_model("wall.obj", 0x123456));
  CHECK(is_flag(
      server.post_form("/v1/render", {{"a", "wall.obj", wall_obj()}, {"scene", "", scene}}).body,
      0x123456));

  const Reply model =
      server.post_form("/v1/render", {{"b", "red.mtl", "newmtl red\nKd 1 0 0\n"},
                                      {"a", "w.obj", "mtllib red.mtl\nusemtl red\n" + wall_obj()},
                                      {"width", "", "100"}});
  const Picture picture = decode_png(model.body);
  CHECK(picture.width == 100);
  CHECK(picture.at(50, 240) > 0x400000);
  CHECK((picture.at(50, 240) & 0xffff) == 0);

  CHECK(server.post_form("/v1/render", {{"a", "a.obj", wall_obj()}, {"b", "b.obj", wall_obj()}})
            .status == 400);
  CHECK(server.post_form("/v1/render", {{"scene", "", scene}, {"a", "x", "1"}, {"b", "x", "2"}})
            .status == 400);
  CHECK(server.post_form("/v1/render", {{"scene", "", scene}, {"widht", "", "1"}}).status == 422);
}

TEST_CASE("format names the kind of a body that is not JSON") {
  const TestServer server;
  CHECK(decode_png(server.post("/v1/render?format=obj", wall_obj()).body).at(320, 240) != 0);
  CHECK(server.post("/v1/render", wall_obj()).status == 400);
  CHECK(server.post("/v1/render?format=png", flag_scene(1)).body.contains("outputs"));
}

TEST_CASE("the server opens no path that a request names") {
  const TestServer server;
  const std::string path = server.folder.write("wall.obj", wall_obj());
  CHECK(server.post("/v1/render", flag_scene_of(unlit_model(path, 1))).status == 422);
}

TEST_CASE("a wrong scene gets its mistakes, and the server carries on") {
  const TestServer server;
  const std::string path = GENERATE("/v1/render", "/v1/validate", "/v1/jobs");
  const Reply unreadable = server.post(path, "{\n  \"objects\": [,]}");
  CHECK(unreadable.status == 400);
  CHECK(unreadable.body.contains("line 2"));

  const Reply wrong =
      server.post(path, R"({"width":0,"objects":[{"type":"sphere","radius":"x"}]})");
  CHECK(wrong.status == 422);
  std::set<std::string> pointers;
  for (const Json& error : json_of(wrong).value("errors", Json::array())) {
    pointers.insert(error["pointer"].get<std::string>());
  }
  CHECK(pointers == std::set<std::string>{"/width", "/objects/0/radius"});
  CHECK(server.post(path + "?width=9000&height=9000", flag_scene(1)).status == 413);
  CHECK(server.post(path + "?%ff%0d%0a=1", flag_scene(1)).status == 422);
  CHECK(server.post(path, flag_scene(1)).status < 300);
}

TEST_CASE("warnings are told by validate, and in a header that stays text") {
  const TestServer server;
  const std::string model = "mtllib caf\xc3\xa9\x01.mtl\nusemtl a\n" + wall_obj();
  const Json warnings = json_of(server.post("/v1/validate?format=obj", model))["warnings"];
  CHECK_FALSE(warnings.empty());
  const std::string header = server.post("/v1/render?format=obj", model).header("Lambert-Warnings");
  CHECK(Json::parse(header) == warnings);
  CHECK(std::ranges::all_of(header, [](char c) { return c >= ' ' && c <= '~'; }));
}

TEST_CASE("a job that runs past the time limit gets 504, and the next one runs") {
  const TestServer server([](Settings& settings) { settings.time_limit = 0.5; });
  CHECK(server.post("/v1/render", endless_scene()).status == 504);
  CHECK(json_of(server.get(server.submit(endless_scene()) + "?wait=60"))["error"]["status"] == 504);
  CHECK(is_flag(server.post("/v1/render", flag_scene(7)).body, 7));
}

TEST_CASE("the time limit holds while a scene is still being read") {
  const TestServer server([](Settings& settings) { settings.time_limit = 0.002; });
  CHECK(server.post("/v1/validate?format=obj", wall_obj(200'000)).status == 504);
}

TEST_CASE("long work holds up no short work, and stops when its caller leaves") {
  const TestServer server([](Settings& settings) { settings.queue_limit = 1; });
  {
    const Client running = server.connect();
    running.send(request_text("POST", "/v1/render", endless_scene()));
    REQUIRE(server.comes_to(slow_workers_busy, 1));
    const Client queued = server.connect();
    queued.send(request_text("POST", "/v1/render", endless_scene()));
    REQUIRE(server.comes_to(R"(lambert_queue_depth{queue="slow"})", 1));

    CHECK(server.post("/v1/render", endless_scene()).status == 429);
    CHECK(server.get("/readyz").status == 200);
    CHECK(is_flag(server.post("/v1/render", flag_scene(7)).body, 7));
  }
  CHECK(server.comes_to(R"(lambert_http_requests_total{route="/v1/render",status="499"})", 2));
  CHECK(server.metric(slow_workers_busy) == 0);
}

TEST_CASE("memory is asked for before a frame or a texture takes it") {
  const TestServer server([](Settings& settings) { settings.memory_budget = 64 * mebibyte; });
  const Reply frame = server.post("/v1/jobs?width=4096&height=4096", flag_scene(1));
  const Reply texture = server.post_form(
      "/v1/render",
      {{"scene", "",
        flag_scene_of(R"({"type":"sphere","material":{"texture":{"asset":"t.png"}}})")},
       {"t", "t.png", blank_png(4096)}});
  for (const Reply& reply : {frame, texture}) {
    CHECK(reply.status == 413);
    CHECK(reply.body.contains("at most 32 MiB"));
  }
  CHECK(json_of(server.get("/v1/limits"))["body_bytes"] == 16 * mebibyte);
}

}  // namespace
}  // namespace lambert::testing
