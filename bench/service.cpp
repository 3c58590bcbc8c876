// What the service adds to the library's own time. The server is the real program, on the loopback
// interface, and shares the processors with its clients.

#include <tbb/info.h>

#include <algorithm>
#include <future>
#include <sstream>

#include "api/import/files.h"
#include "api/job.h"
#include "bench/harness/meshes.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "bench/requests/whole_request.h"
#include "server/base/machine.h"
#include "tests/server/support/samples.h"
#include "tests/server/support/waiting.h"

namespace lambert::bench {
namespace {

using testing::Client;
using testing::Reply;

std::string knot_as_obj(std::size_t triangles) {
  const Mesh mesh = knot_mesh(triangles);
  std::ostringstream text;
  for (const Vec3& v : mesh.vertices) text << "v " << v.x << ' ' << v.y << ' ' << v.z << '\n';
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    text << 'f';
    for (const std::uint32_t corner : mesh.face(face)) text << ' ' << corner + 1;
    text << '\n';
  }
  return text.str();
}

std::string camera_number(int view) {
  return R"({"position":[)" + std::to_string(view * 0.04) + ",1.5,3]}";
}

/// A ball, or the model that `asset` names, on a floor, at 640×480.
std::string service_scene(const std::string& renderer, const std::string& asset = "",
                          const std::string& cameras = R"("camera":)" + camera_number(0)) {
  return R"({"renderer":")" + renderer + "\"," + cameras +
         R"(,"lights":[{"type":"point","position":[3,4,3]}],"objects":[)"
         R"({"type":"plane","point":[0,-1.1,0],"normal":[0,1,0]},{)" +
         (asset.empty() ? R"("type":"sphere")" : R"("type":"model","asset":")" + asset + "\"") +
         R"(,"material":{"color":"#d04030","specular":0.5}}]})";
}

std::string upload_model(const RunningService& service, const std::string& obj) {
  return service.program.connect().post("/v1/assets?name=knot.obj", obj).word("asset");
}

/// The scene as the library holds it, with `obj` for its model.
Job library_job(const std::string& renderer, const std::string& obj,
                const std::string& cameras = R"("camera":)" + camera_number(0)) {
  const std::string scene = service_scene(renderer, obj.empty() ? "" : "knot.obj", cameras);
  const MemoryFiles files({{.name = "knot.obj", .bytes = obj}});
  return read_job({.bytes = scene, .files = &files}, Control());
}

std::string library_png(const Job& job) {
  Control control;
  std::string png;
  run_job(job, control, [&](const std::string&, std::string bytes) { png = std::move(bytes); });
  return png;
}

/// The time of one call when `callers` threads share 200 of them. Each makes its own `caller`.
template <class MakeCaller>
double sustained_ms(int callers, MakeCaller make_caller) {
  constexpr int calls = 200;
  const auto call_many = [&] {
    auto call = make_caller();
    for (int i = 0; i < calls / callers; ++i) call();
  };
  return time_ms([&] {
           std::vector<std::future<void>> threads(callers);
           for (auto& thread : threads) thread = std::async(std::launch::async, call_many);
           for (auto& thread : threads) thread.get();
         }) /
         calls;
}

void race_the_library(Table& table, const std::string& row, const std::string& renderer,
                      std::size_t triangles, int callers) {
  const RunningService service;
  const std::string obj = triangles > 0 ? knot_as_obj(triangles) : "";
  const std::string scene = service_scene(renderer, obj.empty() ? "" : upload_model(service, obj));
  const Job job = library_job(renderer, obj);
  const std::string expected = library_png(job);

  std::atomic<bool> agree = true;
  double library = 1e9;
  double http = 1e9;
  for (int round = 0; round < 5; ++round) {
    library = std::min(library, sustained_ms(callers, [&] { return [&] { library_png(job); }; }));
    http = std::min(http, sustained_ms(callers, [&] {
                      return [&, client = service.program.connect()]() mutable {
                        if (client.post("/v1/render", scene).body != expected) agree = false;
                      };
                    }));
  }
  check(agree, row + ": an answer is not the library's file");
  table.add({row, figure(1000 / library), figure(1000 / http), figure(100 * library / http) + "%"});
}

void run_request_rates(Selection& rows) {
  Table table("POST /v1/render at 640×480 against the library's drawing and encoding alone",
              {"scene and callers", "library (frames/s)", "HTTP (requests/s)", "share"});
  for (const std::string renderer : {"zbuffer", "raytrace"}) {
    for (const std::size_t triangles : {0, 70'000}) {
      for (const int callers : {1, 4}) {
        const std::string row =
            renderer + (triangles > 0 ? "-mesh-" : "-ball-") + std::to_string(callers);
        if (rows.wants(row)) race_the_library(table, row, renderer, triangles, callers);
      }
    }
  }
}

double phase_ms(const Reply& reply, const std::string& phase) {
  const std::string timings = reply.header("Server-Timing");
  return std::stod(timings.substr(timings.find('=', timings.find(phase)) + 1));
}

void run_second_request(Selection& rows) {
  if (!rows.wants("second-request")) return;
  Table table("Requests on an uploaded model of a million triangles, ray traced",
              {"request", "whole (ms)", "read (ms)", "prepare (ms)", "render (ms)"});
  const RunningService service;
  const std::string obj = knot_as_obj(1'000'000);
  const std::string scene = service_scene("raytrace", upload_model(service, obj));
  const std::string expected = library_png(library_job("raytrace", obj));
  Client client = service.program.connect();
  for (const char* request : {"first", "second"}) {
    Reply reply;
    const double whole = time_ms([&] { reply = client.post("/v1/render", scene); });
    check(reply.body == expected, "an uploaded model gives another picture");
    table.add({request, figure(whole), figure(phase_ms(reply, "read")),
               figure(phase_ms(reply, "prepare")), figure(phase_ms(reply, "render"))});
  }
}

void run_many_views(Selection& rows) {
  Table table("50 views of an uploaded model of 70,000 triangles",
              {"renderer", "50 library frames (ms)", "50 requests (ms)", "one request (ms)",
               "against the frames", "against the requests"});
  for (const std::string renderer : {"zbuffer", "raytrace"}) {
    if (!rows.wants("views-" + renderer)) continue;
    const RunningService service;
    const std::string obj = knot_as_obj(70'000);
    const std::string asset = upload_model(service, obj);
    std::string list = camera_number(0);
    for (int view = 1; view < 50; ++view) list += "," + camera_number(view);
    const std::string cameras = R"("cameras":[)" + list + "]";
    const Job job = library_job(renderer, obj, cameras);
    Client client = service.program.connect();

    std::vector<std::string> pngs(50);
    const double frames = best_ms([&] {
      Job single = job;
      for (const Camera& camera : job.scene.cameras) {
        single.scene.cameras = {camera};
        library_png(single);
      }
    });
    const double apart = best_ms([&] {
      for (int view = 0; view < 50; ++view) {
        const std::string camera = R"("camera":)" + camera_number(view);
        pngs[view] = client.post("/v1/render", service_scene(renderer, asset, camera)).body;
      }
    });
    Reply zip;
    const double together =
        best_ms([&] { zip = client.post("/v1/render", service_scene(renderer, asset, cameras)); });
    check(std::ranges::equal(testing::unzip(zip.body), pngs, {},
                             &std::pair<const std::string, std::string>::second),
          "views in one request differ from the same views apart");
    table.add({renderer, figure(frames), figure(apart), figure(together), ratio(frames, together),
               ratio(apart, together)});
  }
}

/// Of requests with pauses between them, as a person's would have.
double median_request_ms(Client& client, const std::string& scene, const std::string& expected) {
  std::vector<double> times(101);
  for (double& time : times) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    time = time_ms(
        [&] { check(client.post("/v1/render", scene).body == expected, "a wrong picture"); });
  }
  std::ranges::nth_element(times, times.begin() + 50);
  return times[50];
}

void run_beside_long_jobs(Selection& rows) {
  Table table("A small request beside long jobs on every core",
              {"renderer", "idle median (ms)", "busy median (ms)", "as long"});
  for (const std::string renderer : {"zbuffer", "raytrace"}) {
    if (!rows.wants("beside-long-" + renderer)) continue;
    const RunningService service;
    const std::string expected = library_png(library_job(renderer, ""));
    Client client = service.program.connect();
    const double idle = median_request_ms(client, service_scene(renderer), expected);

    const int cores = server::usable_cores();
    const auto all_busy = [&] {
      return service.program.metric(R"(lambert_running_jobs{lane="slow"})") == cores;
    };
    for (int i = 0; i < 2 * cores; ++i) client.post("/v1/jobs", testing::endless_scene());
    testing::eventually(all_busy);
    const double busy = median_request_ms(client, service_scene(renderer), expected);
    check(all_busy(), "the long jobs did not last");
    table.add({renderer, figure(idle), figure(busy), ratio(busy, idle)});
  }
}

void run_service(Selection& rows) {
  server::keep_freed_memory(tbb::info::default_concurrency());  // As the server does.
  run_request_rates(rows);
  run_second_request(rows);
  run_many_views(rows);
  run_beside_long_jobs(rows);
}

const Topic service_topic("service", "HTTP requests against the library alone", run_service);

}  // namespace
}  // namespace lambert::bench
