#include <csignal>
#include <map>
#include <print>
#include <random>

#include "tests/catch.h"
#include "tests/stress/stress.h"

namespace lambert::testing {
namespace {

/// A caller who keeps submitting jobs, each of its own colour, and fetches results as they appear.
struct Customer {
  /// Goes on until the connection is lost.
  void work(Client client) {
    try {
      while (true) {
        if (open_jobs.size() < 6) submit(client);
        collect(client, "0.001");
      }
    } catch (const ConnectionLost&) {
      return;
    }
  }

  /// A request whose answer was lost is sent again with the same key.
  void submit(Client& client) {
    const Reply reply =
        client.post("/v1/jobs?width=320&height=240&outputs=color.png,depth.npy",
                    flag_scene(next_color), {{"Idempotency-Key", std::to_string(next_color)}});
    if (reply.status != 202) throw std::runtime_error(reply.body);
    open_jobs[next_color++] = reply.header("Location");
  }

  void collect(Client& client, const std::string& wait) {
    const auto [color, job] = *open_jobs.begin();
    const Reply early = client.get(job + "/outputs/color.png");
    if (early.status != 409 && !is_flag(early.body, color, 320, 240)) ++wrong;

    const Reply state = client.get(job + "?wait=" + wait);
    const std::string status = state.word("status");
    if (status == "queued" || status == "running") return;
    if (status == "succeeded") {
      auto files = unzip(client.get(job + "/outputs").body);
      ++(is_flag(files["color.png"], color, 320, 240) && first_float(files["depth.npy"]) == 2
             ? right
             : wrong);
    } else {
      ++(state.word("detail").contains("three crashes") ? given_up : wrong);
    }
    open_jobs.erase(color);
  }

  Rgb next_color = 0;
  std::map<Rgb, std::string> open_jobs;
  int right = 0;
  int given_up = 0;
  int wrong = 0;
};

TEST_CASE("kill -9 at random moments loses no accepted job, and leaves no partial file") {
  const TempFolder data;
  std::vector<Customer> customers(4);
  for (Rgb i = 0; i < customers.size(); ++i) customers[i].next_color = (i + 1) << 20;
  std::mt19937 random(1);
  const int rounds = short_or_full(8, 100);
  for (int round = 0; round < rounds; ++round) {
    ServerProgram server(data.path());
    std::vector<Client> clients;
    while (clients.size() < customers.size()) clients.push_back(server.connect());
    auto load = start_threads(4, [&](int i) { customers[i].work(std::move(clients[i])); });
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 250'000));
    server.signal(SIGKILL);
    server.wait();
    for (auto& each : load) each.get();
  }

  const ServerProgram server(data.path());
  Client client = server.connect();
  Customer all;
  for (Customer& customer : customers) {
    customer.submit(client);
    REQUIRE(eventually([&] {
      customer.collect(client, "10");
      return customer.open_jobs.empty();
    }));
    all.right += customer.right;
    all.given_up += customer.given_up;
    CHECK(customer.wrong == 0);
  }
  std::println("{} kills: {} jobs right, {} given up after three crashes", rounds, all.right,
               all.given_up);
  CHECK(all.right > all.given_up);
  // One file a result: no request made two jobs, and nothing half written is left.
  CHECK(std::ssize(data.list("bundles")) == all.right);
}

/// Runs the server where its data folder is a file system of 32 MiB that only it can see.
Launch on_small_disk(const std::string& folder) {
  return {.arguments = {"--workers", "1"},
          .wrapper = {"unshare", "--map-root-user", "--mount", "sh", "-c",
                      "mount -t tmpfs -o size=32m tmpfs '" + folder + R"(' && exec "$0" "$@")"}};
}

TEST_CASE("a full disk gives 507 and loses nothing") {
  const TempFolder data;
  Launch trial = on_small_disk(data.path());
  trial.arguments = {"--version"};
  if (Program(trial).wait() != 0) {
    WARN("skipped: this user may not mount a file system in a namespace");
    return;
  }
  const ServerProgram server(data.path(), on_small_disk(data.path()));
  const auto ask = [&](const char* method, const std::string& target,
                       const std::string& body = "") {
    return server.connect().ask(method, target, body);
  };
  const auto has_picture = [&](const std::string& job, Rgb color, int side) {
    return ask("GET", job + "?wait=60").word("status") == "succeeded" &&
           is_flag(ask("GET", job + "/outputs/color.png").body, color, side, side);
  };

  SECTION("that the server's own results fill") {
    const std::string target = "/v1/jobs?width=512&height=512&outputs=color.png,color.npy";
    std::vector<std::string> jobs;
    Reply reply;
    while (jobs.size() < 20 &&
           (reply = ask("POST", target, flag_scene(jobs.size()))).status == 202) {
      jobs.push_back(reply.header("Location"));
    }
    CHECK(reply.status == 507);
    CHECK(jobs.size() >= 3);
    for (Rgb i = 0; i < jobs.size(); ++i) CHECK(has_picture(jobs[i], i, 512));
    for (const std::string& job : jobs) CHECK(ask("DELETE", job).status == 204);
  }

  SECTION("that another program fills to the last byte while a job runs") {
    const std::string done = ask("POST", "/v1/jobs?width=16", flag_scene(1)).header("Location");
    REQUIRE(has_picture(done, 1, 16));
    std::optional<Client> hog = server.connect();  // Keeps the next job waiting.
    hog->send(request_text("POST", "/v1/render", endless_scene()));
    REQUIRE(eventually([&] { return server.metric(R"(lambert_running_jobs{lane="slow"})") == 1; }));
    const std::string late =
        ask("POST", "/v1/jobs?width=1200&height=1200&antialias=8", flag_scene(2))
            .header("Location");

    const std::string filler = "/proc/" + std::to_string(server.id()) + "/root" + (data / "filler");
    std::ofstream(filler) << std::string(33 * mebibyte, 'x');
    hog.reset();
    CHECK(eventually([&] { return server.errors().contains("error store"); }));
    CHECK(ask("POST", "/v1/jobs", flag_scene(3)).status == 507);
    CHECK(ask("POST", "/v1/assets", wall_obj()).status == 507);
    CHECK(is_flag(ask("POST", "/v1/render", flag_scene(3)).body, 3));
    CHECK(has_picture(done, 1, 16));
    std::filesystem::remove(filler);
    CHECK(has_picture(late, 2, 1200));
  }
  CHECK(ask("POST", "/v1/jobs", flag_scene(4)).status == 202);
}

}  // namespace
}  // namespace lambert::testing
