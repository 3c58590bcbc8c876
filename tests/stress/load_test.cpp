#include <latch>
#include <print>

#include "server/base/machine.h"
#include "tests/catch.h"
#include "tests/stress/stress.h"

namespace lambert::testing {
namespace {

TEST_CASE("a crowd against a small queue gets pictures or 429, beside idle and dripping clients") {
  server::raise_descriptor_limit();
  const TempFolder data;
  const ServerProgram server(data.path(), {{"--queue-limit", "8", "--workers", "1"}});
  const int clients = short_or_full(100, 500);
  std::vector<Client> loiterers;
  for (int i = 0; i < 3 * clients; ++i) {  // In full, more sockets than select() can watch.
    const Client& loiterer = loiterers.emplace_back(server.connect());
    if (i % 3 == 1) loiterer.send("GET /healthz HTTP/1.1\r\nName: ");
    if (i % 3 == 2)
      loiterer.send(request_text("POST", "/v1/render", "", {{"Content-Length", "9999999"}}));
  }

  std::atomic<int> pictures = 0;
  std::atomic<int> refusals = 0;
  std::latch start(clients);
  const int turns = short_or_full(2, 20);
  auto crowd = start_threads(clients, [&](int number) {
    start.arrive_and_wait();
    Client client = server.connect();
    for (int turn = 0; turn < turns; ++turn) {
      const Rgb color = 256 * number + turn;
      const Reply reply =
          client.post("/v1/render?width=320&height=240&antialias=4", flag_scene(color));
      if (reply.status == 200 && is_flag(reply.body, color, 320, 240)) ++pictures;
      if (reply.status == 429 && !reply.header("Retry-After").empty()) ++refusals;
    }
  });
  double slowest_probe = 0;
  for (std::size_t drip = 0; auto& each : crowd) {
    do {
      const auto probe = [&] { CHECK(server.connect().get("/healthz").status == 200); };
      slowest_probe = std::max(slowest_probe, seconds_taken(probe));
      loiterers[drip++ % loiterers.size()].send("X");
    } while (each.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready);
    each.get();
  }
  std::println("{} clients: {} pictures, {} refusals; the slowest /healthz took {:.0f} ms", clients,
               pictures.load(), refusals.load(), 1000 * slowest_probe);
  CHECK(pictures + refusals == clients * turns);
  CHECK(pictures >= 8);
  CHECK(refusals > 0);
}

/// One of ten kinds of request, with a mesh and a size of its own. False if the answer is wrong.
bool ask_something(const ServerProgram& server, Client& client, int number) {
  const Rgb color = number;
  const int width = 16 + 2 * (number % 151);
  const std::string query =
      "?height=48&width=" + std::to_string(width) + (number % 20 < 10 ? "&renderer=raytrace" : "");
  const std::string model = wall_obj(1 + number % 97) + "# " + std::to_string(number) + "\n";
  const auto is_right = [&](const Reply& reply) { return is_flag(reply.body, color, width, 48); };
  switch (number % 10) {
    case 0: {
      const std::string asset = client.post("/v1/assets", model).word("asset");
      return is_right(client.post("/v1/render" + query, flag_scene_of(unlit_model(asset, color))));
    }
    case 1: {
      const std::string job = client.post("/v1/jobs" + query, flag_scene(color)).header("Location");
      client.get(job + "?wait=60");
      return is_right(client.get(job + "/outputs/color.png"));
    }
    case 2:
      return client.post("/v1/render", R"({"objects":[{"type":)" + std::to_string(number) + "}]}")
                 .status == 422;
    case 3:
      return server.connect().post("/nowhere/" + std::to_string(number), model).status == 404;
    case 4:
      return client.post("/v1/render" + query + "&outputs=color.jpg,depth.npy", flag_scene(color))
                 .status == 200;
    case 5:
      return client.get(number % 20 == 5 ? "/metrics" : "/v1/jobs").status == 200;
    default:
      return is_right(
          client.post("/v1/render" + query,
                      form_body({{"scene", "", flag_scene_of(unlit_model("m.obj", color))},
                                 {"m", "m.obj", model}}),
                      form_headers()));
  }
}

TEST_CASE("over many mixed requests, resident memory levels off") {
  const TempFolder data;
  // Every uploaded model stays in the cache, which at this budget is full after a few hundred.
  const ServerProgram server(data.path(), {{"--memory-budget", "32MiB", "--retention", "20s"}});
  const int stage_size = short_or_full(memory_is_measurable ? 500 : 50, 10'000);
  std::atomic<int> next = 0;
  std::vector<std::uint64_t> peaks;
  for (int stage = 1; stage <= 10; ++stage) {
    auto callers = start_threads(4, [&](int) {
      Client client = server.connect();
      int wrong = 0;
      for (int i = 0; i < stage_size / 4; ++i)
        wrong += ask_something(server, client, next++) ? 0 : 1;
      return wrong;
    });
    for (auto& caller : callers) CHECK(caller.get() == 0);
    peaks.push_back(server.memory("VmHWM"));
  }
  std::print("{} requests; peak resident MiB after each tenth:", next.load());
  for (const std::uint64_t peak : peaks)
    std::print(" {:.1f}", static_cast<double>(peak) / mebibyte);
  std::println("");
  if (memory_is_measurable) CHECK(peaks.back() - peaks[4] < 4 * mebibyte);
}

}  // namespace
}  // namespace lambert::testing
