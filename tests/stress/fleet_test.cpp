// Servers, workers and a Redis as processes, to which things happen.

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <deque>
#include <optional>
#include <print>

#include "tests/catch.h"
#include "tests/server/support/redis_program.h"
#include "tests/stress/stress.h"

namespace lambert::testing {
namespace {

class Cluster {
 public:
  Cluster(int server_count, int worker_count) : servers_(server_count), workers_(worker_count) {
    for (int i = 0; i < server_count; ++i) start_server(i);
    for (auto& worker : workers_) start_worker(worker);
  }

  /// To either server, again and again until one answers. Any thread may call it.
  Reply ask(const std::string& method, const std::string& target, const std::string& body = "",
            const Fields& headers = {}) {
    Reply reply;
    const bool is_answered = eventually([&] {
      try {
        reply = Client(ports_.at(turn_++ % servers_.size())).ask(method, target, body, headers);
        if (reply.status != 503 || reply.header("Retry-After").empty()) return true;
        ++refusals;
      } catch (const ConnectionLost&) {
        ++lost_connections;
      }
      return false;
    });
    if (!is_answered) throw std::runtime_error("no server answers " + target);
    return reply;
  }

  /// Kills the one that was there.
  void start_server(int number) {
    ports_.at(number) = 0;
    const ServerProgram& server = servers_.at(number).emplace(
        spare_.path(), Launch{{"--redis", redis.url(), "--workers", "0", "--lease", "1s"}});
    ports_.at(number) = server.port();
  }

  void start_worker(std::optional<WorkerProgram>& worker) const {
    worker.emplace(redis, std::vector<std::string>{"--lease", "1s", "--grace", "0"});
  }

  /// One that is at a long job, or null.
  std::optional<WorkerProgram>* busy_worker() {
    for (auto& worker : workers_) {
      if (worker && worker->metric(R"(lambert_running_jobs{lane="slow"})") > 0) return &worker;
    }
    return nullptr;
  }

  RedisProgram redis;
  std::atomic<int> refusals = 0;
  std::atomic<int> lost_connections = 0;

 private:
  TempFolder spare_;
  std::deque<std::optional<ServerProgram>> servers_;
  std::deque<std::optional<WorkerProgram>> workers_;
  std::array<std::atomic<int>, 2> ports_{};
  std::atomic<unsigned> turn_ = 0;
};

/// A job whose colour is its number. Some name an uploaded model, and a few have many views.
struct Order {
  Order(Cluster& cluster, Rgb number, const std::string& asset) : color(number) {
    std::string scene =
        number % 5 == 0 ? flag_scene_of(unlit_model(asset, color)) : flag_scene(color);
    if (number % 100 == 0) {
      views = 8;
      const std::size_t start = scene.find('{', 1);
      const std::string camera = scene.substr(start, scene.find('}') + 1 - start);
      std::string cameras = camera;
      for (int view = 1; view < views; ++view) cameras += "," + camera;
      scene.replace(start - 2, camera.size() + 2, "s\":[" + cameras + "]");
    }
    const Reply reply = cluster.ask("POST",
                                    std::string("/v1/jobs?width=320&height=240") +
                                        (views > 1 ? "&renderer=raytrace&antialias=8" : ""),
                                    scene, {{"Idempotency-Key", std::to_string(number)}});
    if (reply.status != 202) throw std::runtime_error(reply.body);
    job = reply.header("Location");
  }

  bool comes_out_right(Cluster& cluster) const {
    if (cluster.ask("GET", job + "?wait=60").word("status") != "succeeded") return false;
    const auto files = unzip(cluster.ask("GET", job + "/outputs").body);
    return std::ssize(files) == views && std::ranges::all_of(files, [&](const auto& file) {
             return is_flag(file.second, color, 320, 240);
           });
  }

  Rgb color;
  int views = 1;
  std::string job;
};

/// Four callers order `count` jobs and check them, and `fault` strikes in the thick of it.
int right_jobs_despite(Cluster& cluster, int first, int count, const std::function<void()>& fault) {
  const std::string asset = cluster.ask("POST", "/v1/assets?name=w.obj", wall_obj(9)).word("asset");
  std::atomic<int> ordered = 0;
  std::atomic<bool> is_struck = false;
  auto callers = start_threads(4, [&](int /*caller*/) {
    int right = 0;
    std::deque<Order> open;
    for (int i = ordered++; i < count; i = ordered++) {
      if (i >= count / 2) eventually([&] { return is_struck.load(); });
      open.emplace_back(cluster, first + i, asset);
      if (open.size() < 8) continue;
      right += open.front().comes_out_right(cluster) ? 1 : 0;
      open.pop_front();
    }
    for (const Order& order : open) right += order.comes_out_right(cluster) ? 1 : 0;
    return right;
  });
  eventually([&] { return ordered > count / 3; });
  is_struck = true;
  fault();
  int right = 0;
  for (auto& caller : callers) right += caller.get();
  return right;
}

/// A job that never ends, so that its worker is sure to be in the middle of something.
class Bait {
 public:
  explicit Bait(Cluster& cluster) : cluster_(cluster) {
    REQUIRE(eventually([&] { return cluster.busy_worker() == nullptr; }));
    job = cluster.ask("POST", "/v1/jobs", endless_scene()).header("Location");
    find_worker();
  }

  void find_worker() {
    REQUIRE(eventually([&] {
      started_ = cluster_.ask("GET", job).word("started_at");
      return !started_.empty() && (worker = cluster_.busy_worker()) != nullptr;
    }));
  }

  bool runs_again() const {
    return eventually([&] { return cluster_.ask("GET", job).word("started_at") > started_; });
  }

  std::string job;
  std::optional<WorkerProgram>* worker = nullptr;

 private:
  Cluster& cluster_;
  std::string started_;
};

int jobs_in_the_list(Cluster& cluster) {
  int count = 0;
  for (std::string next = "/v1/jobs?limit=200"; !next.empty();) {
    const Reply page = cluster.ask("GET", next);
    for (auto at = page.body.find("created_at"); at != std::string::npos; ++count) {
      at = page.body.find("created_at", at + 1);
    }
    next = page.word("next");
  }
  return count;
}

TEST_CASE("1,000 jobs come out right while workers, a server and Redis die, and a worker stalls",
          "[slow]") {
  constexpr int batch = 200;
  Cluster cluster(2, 3);
  int ordered = 0;
  const auto survives = [&](const std::function<void()>& fault) {
    CHECK(right_jobs_despite(cluster, std::exchange(ordered, ordered + batch), batch, fault) ==
          batch);
  };
  const auto survives_worker = [&](int signal) {
    const Bait bait(cluster);
    survives([&] {
      (*bait.worker)->signal(signal);
      CHECK(bait.runs_again());
      CHECK(cluster.ask("DELETE", bait.job).status == 204);
      signal == SIGSTOP ? (*bait.worker)->signal(SIGCONT) : cluster.start_worker(*bait.worker);
    });
  };

  survives_worker(SIGKILL);
  survives([&] { cluster.start_server(0); });
  CHECK(cluster.lost_connections > 0);
  survives([&] {
    cluster.redis.crash();
    std::this_thread::sleep_for(std::chrono::milliseconds(1200));  // Longer than a lease.
    cluster.redis.restart();
  });
  CHECK(cluster.refusals > 0);
  survives_worker(SIGSTOP);
  survives_worker(SIGKILL);

  CHECK(jobs_in_the_list(cluster) == 1000);  // No request that was sent again made a second job.
  CHECK(cluster.redis.keys("lambert:queue*").empty());
  std::println("{} jobs; {} answers of 503 and {} lost connections were retried", ordered,
               cluster.refusals.load(), cluster.lost_connections.load());
}

TEST_CASE(
    "a job outlasts a stopped worker and a lost Redis, and fails with its third dead worker") {
  Cluster cluster(1, 2);
  Bait bait(cluster);
  const auto end_worker = [&](int signal) {
    (*bait.worker)->signal(signal);
    CHECK((*bait.worker)->wait() == (signal == SIGTERM ? 0 : 128 + signal));
    cluster.start_worker(*bait.worker);
  };
  cluster.redis.crash();
  std::this_thread::sleep_for(std::chrono::milliseconds(1200));
  cluster.redis.restart();
  for (const int signal : {SIGTERM, SIGKILL, SIGKILL}) {
    end_worker(signal);
    REQUIRE(bait.runs_again());
    bait.find_worker();
  }
  end_worker(SIGKILL);
  const Reply ended = cluster.ask("GET", bait.job + "?wait=60");
  CHECK(ended.word("status") == "failed");
  CHECK(ended.word("detail").contains("three crashes"));
}

TEST_CASE("a password works and is never shown, and a wrong start says why") {
  const RedisProgram redis({"--requirepass", "a@secret", "--user", "ann", "on", ">b/secret",
                            "~lambert:*", "&lambert:*", "+@all", "-@dangerous", "+info"});
  const std::string address = "@127.0.0.1:" + std::to_string(redis.port());
  const std::string url = "redis://:a%40secret" + address;
  const TempFolder spare;
  const ServerProgram server(spare.path(), {{"--workers", "0"}, {"LAMBERT_REDIS=" + url + "/3"}});
  const Program worker({{"worker", "--redis", "redis://ann:b/secret" + address + "/3"}});
  CHECK(is_flag(server.connect().post("/v1/render", flag_scene(5)).body, 5));
  std::string said = server.errors() + worker.errors();

  const auto ends = [&](int code, const std::string& cause, std::vector<std::string> arguments) {
    Program program({std::move(arguments), {"LAMBERT_REDIS=" + url}});
    CHECK(program.wait() == code);
    const std::string text = program.output() + program.errors();
    CAPTURE(text);
    CHECK(text.contains(cause));
    said += text;
  };
  ends(0, "--redis", {"worker", "--help"});
  ends(2, "not expected", {"worker", "--redis-url", url});
  ends(2, "TLS", {"worker", "--redis", "rediss://:secret" + address});
  ends(2, "LAMBERT_API_KEYS", {"serve", "--listen", "0.0.0.0:0"});
  ends(2, "needs --redis", {"serve", "--redis", "", "--workers", "0"});
  ends(3, "refuses the user or the password", {"worker", "--redis", "redis://:secret" + address});
  ends(3, "needs a password", {"worker", "--redis", "redis://" + address.substr(1)});
  CHECK(!said.contains("secret"));
}

}  // namespace
}  // namespace lambert::testing
