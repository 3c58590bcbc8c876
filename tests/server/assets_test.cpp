#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

TEST_CASE("an asset goes by its SHA-256, and comes back as it went") {
  const TestServer server;
  const Reply reply = server.post("/v1/assets?name=a%22%0D%0A.html", "abc");
  CHECK(reply.status == 201);
  CHECK(reply.word("asset") ==
        "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const std::string url = reply.header("Location");
  const Reply file = server.get(url);
  CHECK(file.body == "abc");
  CHECK(file.header("Content-Type") == "application/octet-stream");
  CHECK(file.header("Content-Disposition").empty());

  CHECK(server.post_form("/v1/assets", {{"file", "b.obj", "abc"}}).header("Location") == url);
  CHECK(server.get(url, {{"Accept", "application/json"}}).word("name") == "b.obj");
  CHECK(server.ask("DELETE", url).status == 204);
  CHECK(server.get(url).status == 404);
  CHECK(server.post("/v1/assets", "").status == 400);
}

TEST_CASE("an uploaded model is read once, outlives a restart, and is gone once deleted") {
  TestServer server;
  const std::string asset = server.post("/v1/assets?name=wall.obj", wall_obj(50)).word("asset");
  server.restart();
  for (const Rgb color : {1, 2, 3}) {
    const std::string scene = flag_scene_of(unlit_model(asset, color));
    CHECK(is_flag(server.post("/v1/render?renderer=raytrace", scene).body, color));
  }
  CHECK(server.metric(R"(lambert_cache_lookups_total{result="miss"})") == 1);
  CHECK(server.metric(R"(lambert_cache_lookups_total{result="hit"})") == 2);

  server.ask("DELETE", "/v1/assets/" + asset);
  CHECK(server.post("/v1/render", flag_scene_of(unlit_model(asset, 1))).status == 422);
}

TEST_CASE("a form stores a model with its materials, under one hash of them all") {
  const TestServer server;
  const FormPart model{"a", "w.obj", "mtllib w.mtl\nusemtl m\n" + wall_obj()};
  const FormPart red{"b", "w.mtl", "newmtl m\nKd 1 0 0\n"};
  const FormPart blue{"b", "w.mtl", "newmtl m\nKd 0 0 1\n"};
  const auto upload = [&](const std::vector<FormPart>& parts) {
    return server.post_form("/v1/assets", parts).word("asset");
  };
  const auto ambient_view = [&](const std::string& asset) {
    const std::string object = R"({"type":"model","asset":")" + asset + "\"}";
    return server
        .post("/v1/render", flag_scene_of(object, R"("width":32,"height":16,"ambient":100,)"))
        .body;
  };
  CHECK(upload({model, red}) == upload({red, model}));
  CHECK(is_flag(ambient_view(upload({model, red})), 0xff0000));
  CHECK(is_flag(ambient_view(upload({model, blue})), 0x0000ff));

  const auto files =
      unzip(server.get("/v1/assets/" + upload({model, {"c", "/a/../../up", "x"}})).body);
  CHECK(files == std::map<std::string, std::string>{{"w.obj", model.bytes}, {"_a/__/__/up", "x"}});
}

TEST_CASE("an asset cannot be deleted from under an unfinished job") {
  const TestServer server;
  const std::string asset = server.post("/v1/assets", wall_obj()).word("asset");
  Json scene = Json::parse(endless_scene());
  scene["objects"].push_back(Json::parse(unlit_model(asset, 1)));
  server.submit(endless_scene());
  const std::string job = server.submit(scene.dump());
  CHECK(server.ask("DELETE", "/v1/assets/" + asset).status == 409);
  server.post(job + "/cancel", "");
  CHECK(server.ask("DELETE", "/v1/assets/" + asset).status == 204);
}

}  // namespace
}  // namespace lambert::testing
