#include "bench/requests/whole_request.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "api/import/convert/scene_writer.h"
#include "api/import/files.h"
#include "api/output/depth_image.h"
#include "api/output/encode.h"
#include "bench/harness/model_files.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "renderer/base/parallel.h"
#include "renderer/render.h"
#include "renderer/simd/instruction_set.h"
#include "tests/server/support/samples.h"

namespace lambert::bench {
namespace {

/// The scene as JSON, with `asset` in the place of its first object.
std::string request_body(Scene scene, const std::string& asset, std::string_view output) {
  scene.objects.front().shape = Sphere();
  std::vector<std::string> warnings;
  nlohmann::json body = nlohmann::json::parse(write_scene(
      {.scene = scene, .numbered_views = scene.cameras.size() > 1}, Control(), warnings));
  nlohmann::json& first = body["objects"][0];
  first = {
      {"type", "model"}, {"asset", asset}, {"crease_angle", 180}, {"material", first["material"]}};
  body["outputs"] = {output};
  return body.dump();
}

/// What no renderer could avoid: to write each byte of the frame once, on all cores, and encode it.
double floor_ms(const Frame& frame, const Output& output) {
  Buffer<char> pixels(frame.color.size() +
                      sizeof(float) *
                          (frame.linear_color.size() + frame.depth.size() + frame.range.size() +
                           frame.normal.size() + frame.object_id.size() + frame.face_id.size()));
  const Control control;
  return best_ms(
      [&] {
        parallel_ranges(pixels.size(), 1 << 16, control, [&](std::size_t begin, std::size_t end) {
          std::memset(&pixels[begin], 1, end - begin);
        });
        encode(frame, output, default_depth_scale, control);
      },
      glance);
}

}  // namespace

RunningService::RunningService()
    : program(data.path(),
              {.arguments = {},
               .variables = {"LAMBERT_SIMD=" + std::string(instruction_set_in_use())}}) {}

Scene without_normals(Scene scene) {
  auto& shared = std::get<std::shared_ptr<const Mesh>>(scene.objects.front().shape);
  shared = std::make_shared<const Mesh>(Mesh{shared->vertices, shared->corners});
  return scene;
}

TimedFrame time_request(const RunningService& service, const Scene& scene,
                        std::string_view output) {
  const std::string model =
      write_binary_ply(*std::get<std::shared_ptr<const Mesh>>(scene.objects.front().shape));
  testing::Client client = service.program.connect();
  const std::string asset = client.post("/v1/assets?name=model.ply", model).word("asset");
  const std::string body = request_body(scene, asset, output);
  const std::string answer = client.post("/v1/render", body).body;  // The first reads the model.
  TimedFrame timed;
  timed.ms = best_ms([&] { client.post("/v1/render", body); });

  const Control control;
  const MemoryFiles files({{.name = "model.ply", .bytes = model}});
  const Job job =
      read_job({.bytes = request_body(scene, "model.ply", output), .files = &files}, control);
  const PreparedScene prepared(job.scene, control);
  const Camera& last_view = job.scene.cameras.back();
  const Frame frame = prepared.render(last_view, channels_for(job.outputs), control);
  check((job.numbered_views ? testing::unzip(answer).at(file_names(job).back()) : answer) ==
            encode(frame, job.outputs.front(), default_depth_scale, control),
        "the answer is not the library's " + std::string(output));

  timed.frame = prepared.render(last_view, {.color = true, .depth = true}, control);
  timed.floor_ms = floor_ms(frame, job.outputs.front()) * static_cast<double>(scene.cameras.size());
  return timed;
}

}  // namespace lambert::bench
