// What it gains and costs to share jobs through Redis. The server, the workers and Redis are real
// processes on the loopback interface, and share the processors with their callers.

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <stdexcept>

#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "tests/server/support/redis_program.h"
#include "tests/server/support/samples.h"

namespace lambert::bench {
namespace {

/// `count` jobs that are all alike.
struct Batch {
  std::string name;
  std::string query;
  int count = 1;
  int views = 1;

  std::string scene() const {
    std::string cameras;
    for (int view = 0; view < views; ++view) {
      cameras +=
          (view > 0 ? "," : "") + (R"({"position":[)" + std::to_string(view * 0.02)) + ",1,3]}";
    }
    return R"({"cameras":[)" + cameras +
           R"(],"lights":[{"type":"point","position":[3,4,3]}],"objects":[)"
           R"({"type":"plane","point":[0,-1,0],"normal":[0,1,0]},{"type":"sphere",)"
           R"("material":{"color":"#d04030","specular":0.5,"reflectivity":0.3}}]})";
  }
};

/// A server with no workers, and workers of one thread each.
struct SharedService {
  explicit SharedService(int worker_count) {
    while (std::ssize(workers) < worker_count) workers.emplace_back(redis);
  }

  double redis_processor_ms() const {
    const std::string info = redis.ask({"INFO", "cpu"}).text;
    const auto seconds = [&](const std::string& name) {
      return std::stod(info.substr(info.find(name) + name.size()));
    };
    return 1000 * (seconds("used_cpu_sys:") + seconds("used_cpu_user:"));
  }

  testing::RedisProgram redis;
  testing::TempFolder spare;
  testing::ServerProgram server{spare.path(), {{"--redis", redis.url(), "--workers", "0"}}};
  std::deque<testing::WorkerProgram> workers;
};

struct LoneService {
  testing::TempFolder data;
  testing::ServerProgram server{data.path(), {{"--threads", "1"}}};
};

/// A job's whole life as its caller sees it. Returns its outputs as a ZIP.
std::string order_and_fetch(testing::Client& client, const Batch& batch) {
  const std::string job = client.post("/v1/jobs?" + batch.query, batch.scene()).header("Location");
  client.get(job + "?wait=120");
  testing::Reply zip = client.get(job + "/outputs");
  if (zip.status != 200) throw std::runtime_error(batch.name + ": " + zip.body);
  client.ask("DELETE", job);
  return std::move(zip.body);
}

/// As a server with no Redis makes them.
std::string outputs_alone(const Batch& batch) {
  const LoneService alone;
  testing::Client client = alone.server.connect();
  return order_and_fetch(client, batch);
}

double ms_a_job(const testing::ServerProgram& server, const Batch& batch, int callers,
                const std::string& expected) {
  std::atomic<int> ordered = 0;
  std::atomic<bool> agree = true;
  const auto call = [&] {
    for (testing::Client client = server.connect(); ordered++ < batch.count;) {
      if (order_and_fetch(client, batch) != expected) agree = false;
    }
  };
  const double whole = time_ms([&] {
    std::vector<std::future<void>> threads(callers);
    for (auto& thread : threads) thread = std::async(std::launch::async, call);
    for (auto& thread : threads) thread.get();
  });
  check(agree, batch.name + ": the outputs differ from those of one server");
  return whole / batch.count;
}

constexpr int queue_rounds = 3;
constexpr int callers_enough_to_fill_a_queue = 6;
constexpr const char* costly_view = "renderer=raytrace&width=640&height=480&antialias=3";

void run_two_workers(Selection& rows) {
  Table table("Two workers of one thread against one",
              {"work", "one worker (views/s)", "two workers (views/s)", "as fast"});
  for (const Batch& batch :
       {Batch{"many-jobs", costly_view, 40}, {"many-views", costly_view, 1, 40}}) {
    if (!rows.wants(batch.name)) continue;
    const std::string expected = outputs_alone(batch);
    const SharedService one(1);
    const SharedService two(2);
    double one_ms = 1e9;
    double two_ms = 1e9;
    for (int round = 0; round < queue_rounds; ++round) {
      one_ms =
          std::min(one_ms, ms_a_job(one.server, batch, callers_enough_to_fill_a_queue, expected));
      two_ms =
          std::min(two_ms, ms_a_job(two.server, batch, callers_enough_to_fill_a_queue, expected));
    }
    table.add({batch.name, figure(1000 * batch.views / one_ms), figure(1000 * batch.views / two_ms),
               ratio(one_ms, two_ms)});
  }
}

/// Redis has one thread, so it is the limit when it is busy for as long as a job takes a worker.
void run_cost_of_a_job(Selection& rows) {
  Table table(
      "The queue's cost a job, from its submission to its removal",
      {"job", "outputs (kB)", "alone on SQLite (ms)", "alone on Redis (ms)",
       "a busy worker's time (ms)", "Redis's processor (ms)", "workers at the limit (estimate)"});
  for (const Batch& batch : {Batch{"cost-thumbnail", "width=64&height=64", 150},
                             {"cost-zbuffer", "width=640&height=480", 100},
                             {"cost-depth", "width=640&height=480&outputs=color.png,depth.npy", 30},
                             {"cost-raytrace", costly_view, 12}}) {
    if (!rows.wants(batch.name)) continue;
    const std::string expected = outputs_alone(batch);
    const LoneService alone;
    const SharedService shared(1);
    double sqlite = 1e9;
    double redis = 1e9;
    double worker = 1e9;
    double processor = 1e9;
    for (int round = 0; round < queue_rounds; ++round) {
      sqlite = std::min(sqlite, ms_a_job(alone.server, batch, 1, expected));
      redis = std::min(redis, ms_a_job(shared.server, batch, 1, expected));
      const double before = shared.redis_processor_ms();
      worker = std::min(worker,
                        ms_a_job(shared.server, batch, callers_enough_to_fill_a_queue, expected));
      processor = std::min(processor, (shared.redis_processor_ms() - before) / batch.count);
    }
    table.add({batch.name, figure(static_cast<double>(expected.size()) / 1000), figure(sqlite),
               figure(redis), figure(worker), figure(processor), figure(worker / processor)});
  }
}

void run_queue(Selection& rows) {
  run_two_workers(rows);
  run_cost_of_a_job(rows);
}

const Topic queue_topic("queue", "Jobs shared among workers through Redis", run_queue);

}  // namespace
}  // namespace lambert::bench
