#include <print>

#include "tests/catch.h"
#include "tests/stress/stress.h"

namespace lambert::testing {
namespace {

std::string repeated(const std::string& item, int count) {
  std::string list = item;
  for (int i = 1; i < count; ++i) list.append(",").append(item);
  return list;
}

std::string scene_with_textures(const std::vector<std::string>& names) {
  std::string objects = R"({"type":"sphere"})";
  for (const std::string& name : names) {
    objects += R"(,{"type":"sphere","material":{"texture":{"asset":")" + name + "\"}}}";
  }
  return flag_scene_of(objects);
}

TEST_CASE("each limit, exceeded, is refused at once and in little memory") {
  const auto render = [](const std::string& query, const std::string& body,
                         const Fields& headers = {}) {
    return request_text("POST", "/v1/render" + query, body, headers);
  };
  const std::string many_facets = std::string(80, ' ') + "\xff\xff\xff\x7f" + std::string(50, '\0');
  const std::vector<std::pair<const char*, std::string>> requests{
      {"body", render("", "{", {{"Content-Length", std::to_string(256 * mebibyte + 1)}})},
      {"nesting",
       render("", R"({"objects":)" + std::string(100'000, '[') + std::string(100'000, ']') + "}")},
      {"pixels", render("?width=8193&height=8192", flag_scene(1))},
      {"texture", render("",
                         form_body({{"scene", "", scene_with_textures({"t.png"})},
                                    {"t", "t.png", blank_png(8200)}}),
                         form_headers())},
      {"views", render("", many_views_scene(1001))},
      {"triangles",
       render("", flag_scene_of(repeated(R"({"type":"sphere","segments":512})", 100)))},
      {"claimed triangles", render("?format=stl", many_facets)},
      {"lights",
       render("",
              flag_scene(1, R"("lights":[)" +
                                repeated(R"({"type":"point","position":[0,0,1]})", 1001) + "],"))},
      {"output", render("?width=2000&height=2000&outputs=color.npy", many_views_scene(100))}};

  const TempFolder data;
  const ServerProgram server(data.path());
  const std::uint64_t memory_before = server.memory("VmHWM");
  for (const auto& each : requests) {
    Client client = server.connect();
    Reply reply;
    const double seconds = seconds_taken([&] {
      client.send(each.second);
      reply = client.receive();
    });
    const std::uint64_t growth = server.memory("VmHWM") - memory_before;
    CAPTURE(each.first, reply.body);
    CHECK(reply.status == (each.first == std::string("claimed triangles") ? 400 : 413));
    if (memory_is_measurable) CHECK(growth < 16 * mebibyte);
    if (!is_full_form()) continue;
    CHECK(seconds < 1);
    std::println("{}: {} in {:.1f} ms, peak memory up {:.1f} MiB so far", each.first, reply.status,
                 1000 * seconds, static_cast<double>(growth) / mebibyte);
  }
}

TEST_CASE("with the budget of a 768 MiB container, the server stays within it") {
  const TempFolder data;
  const ServerProgram server(data.path(), {{"--memory-budget", "576MiB"}});
  const std::string texture = blank_png(8192);
  const std::string textured =
      form_body({{"scene", "", scene_with_textures({"a.png", "b.png", "c.png"})},
                 {"a", "a.png", texture},
                 {"b", "b.png", texture},
                 {"c", "c.png", texture}});
  CHECK(server.connect().post("/v1/render", textured, form_headers()).status == 413);
  CHECK(server.connect()
            .post("/v1/render?width=8192&height=8192&outputs=color.npy", flag_scene(1))
            .status == 413);
  if (!memory_is_measurable) return;

  // Each of these fits, but not all at once.
  const std::string model = wall_obj(short_or_full(50'000, 400'000));
  const std::string padded = flag_scene(1) + std::string(short_or_full(4, 30) * mebibyte, ' ');
  auto callers = start_threads(short_or_full(4, 24), [&](int number) {
    Client client = server.connect();
    switch (number % 4) {
      case 0:
        return client.post("/v1/render?width=5000&height=5000", flag_scene(1)).status;
      case 1:
        return client.post("/v1/render?width=2500&height=2500&outputs=color.npy", flag_scene(1))
            .status;
      case 2:
        return client.post("/v1/render?format=obj&renderer=raytrace&width=8&height=8", model)
            .status;
      default:
        return client.post("/v1/render", padded).status;
    }
  });
  int served = 0;
  for (auto& caller : callers) {
    const int status = caller.get();
    CHECK((status == 200 || status == 429));
    served += status == 200 ? 1 : 0;
  }
  const std::uint64_t peak = server.memory("VmHWM");
  std::println("{} of {} large requests served; peak resident memory {:.0f} MiB", served,
               callers.size(), static_cast<double>(peak) / mebibyte);
  CHECK(peak < 768 * mebibyte);
  CHECK(is_flag(server.connect().post("/v1/render", flag_scene(1)).body, 1));
}

}  // namespace
}  // namespace lambert::testing
