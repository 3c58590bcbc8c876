#include "grading/explain/explain.h"

#include "server/http/documents.h"
#include "server/routes/form.h"
#include "server/routes/handlers.h"
#include "server/routes/received_scene.h"
#include "server/service.h"

namespace lambert::server {
namespace {

grading::PixelChoice take_pixel(std::vector<Override>& overrides) {
  const std::string x = take_setting(overrides, "x").value_or("");
  const std::string y = take_setting(overrides, "y").value_or("");
  if (x.empty() || y.empty()) {
    throw Refusal(Fault::bad_request, "the query needs the pixel's x and y, as in ?x=10&y=20");
  }
  return grading::PixelChoice::read(x, y, take_setting(overrides, "view").value_or("0"));
}

/// The working holds a few numbers for each light at each sample and bounce, and then their text.
std::uint64_t memory_for_working(const Scene& scene) {
  const std::uint64_t lights = scene.lights ? scene.lights->size() : 1;
  const std::uint64_t samples = std::uint64_t{1} * scene.antialias * scene.antialias;
  return 48 * mebibyte + 4 * samples * lights * 4 * kibibyte;
}

}  // namespace

HttpResponse post_explain(const Call& call) {
  ReceivedScene received = ReceivedScene::from(call);
  const grading::PixelChoice pixel = take_pixel(received.submission.overrides);

  HttpResponse response;
  const auto explain = [&](Slot& slot) {
    const ReadScene read = call.service.pipeline.read(received.submission, call.customer(), slot);
    slot.require({read.needs.lane, read.needs.memory + memory_for_working(read.job.scene)});
    const Explanation working = explain_pixel(read.job.scene, pixel, slot.control());
    if (call.request.header("Accept") == "text/plain") {
      response = {.content_type = "text/plain; charset=utf-8",
                  .body = grading::explanation_text(working)};
    } else {
      response = json_response(grading::explanation_json(working));
    }
  };
  call.run(Pipeline::first_needs(received.submission), explain);
  call.service.pipeline.trim_cache();
  return response;
}

}  // namespace lambert::server
