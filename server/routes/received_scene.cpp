#include "server/routes/received_scene.h"

#include <algorithm>

#include "api/import/asset_loader.h"
#include "api/wording.h"
#include "server/routes/form.h"
#include "server/service.h"

namespace lambert::server {
namespace {

std::optional<SceneFormat> take_format(std::vector<Override>& overrides) {
  const std::optional<std::string> word = take_setting(overrides, "format");
  if (!word) return std::nullopt;
  if (const std::optional<SceneFormat> format = scene_format_named(*word)) return format;
  throw Refusal(Fault::bad_request,
                "format is the scene file's, and must be json, obj, stl, ply, gltf, glb, nff or "
                "test, not " +
                    in_quotes(*word) + "; for the answer's, use outputs");
}

/// The part named `scene`, or else the only part that can be one.
std::vector<Body::Part>::iterator find_scene_part(std::vector<Body::Part>& parts) {
  const auto only = [&](const auto& is_candidate) {
    return std::ranges::count_if(parts, is_candidate) == 1
               ? std::ranges::find_if(parts, is_candidate)
               : parts.end();
  };
  auto scene = only([](const Body::Part& part) { return part.field == "scene"; });
  if (scene == parts.end()) scene = only([](const Body::Part&) { return true; });
  if (scene == parts.end()) {
    scene = only(
        [](const Body::Part& part) { return scene_format_of_file(part.file_name).has_value(); });
  }
  if (scene == parts.end()) {
    throw Refusal(Fault::bad_request,
                  "the form needs one part named scene, or just one model file");
  }
  return scene;
}

SceneFormat format_of_part(const Body::Part& part) {
  if (const auto by_name = scene_format_of_file(part.file_name)) return *by_name;
  if (part.field == "scene" || part.field.empty()) return SceneFormat::json;
  return model_format_of_content(part.bytes).value_or(SceneFormat::json);
}

}  // namespace

ReceivedScene ReceivedScene::from(const Call& call) {
  Body body = call.read_body();
  std::vector<Body::Part>& parts = body.parts;

  Submission submission;
  submission.overrides = take_settings(call.request, body, {"scene"});
  if (body.is_form) {
    name_the_parts(parts);
    const auto scene = find_scene_part(parts);
    std::iter_swap(parts.begin(), scene);
    std::ranges::sort(parts.begin() + 1, parts.end(), {}, &Body::Part::file_name);
  }
  const std::optional<SceneFormat> format = take_format(submission.overrides);
  submission.format = format ? *format : format_of_part(parts.front());
  for (Body::Part& part : parts) {
    submission.files.push_back(submission.files.empty()
                                   ? padded_file(part.file_name, std::move(part.bytes))
                                   : File::owning(part.file_name, std::move(part.bytes)));
  }
  return {std::move(submission), std::move(body.memory)};
}

Inspection ReceivedScene::inspect(const Call& call) const {
  Inspection found;
  const auto read = [&](Slot& slot) {
    ReadScene scene = call.service.pipeline.read(submission, call.customer(), slot);
    found = {call.service.place(scene.needs), scene.output_bytes, scene.assets, scene.job.warnings,
             file_names(scene.job)};
    if (call.service.store->is_shared()) {
      found.parts = parts_worth_making(std::move(scene.job), submission.size());
    }
  };
  call.run({Lane::quick, Pipeline::memory_to_read(submission)}, read);
  return found;
}

}  // namespace lambert::server
