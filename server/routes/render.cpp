#include <format>

#include "server/http/documents.h"
#include "server/routes/handlers.h"
#include "server/routes/received_scene.h"
#include "server/routes/render_answer.h"
#include "server/service.h"

namespace lambert::server {
namespace {

std::string server_timing(Seconds queued, const Timings& timings) {
  return std::format(
      "queue;dur={:.3f}, read;dur={:.3f}, prepare;dur={:.3f}, render;dur={:.3f}, encode;dur={:.3f}",
      queued.count() * 1000, timings.read, timings.prepare, timings.render, timings.encode);
}

}  // namespace

HttpResponse post_render(const Call& call) {
  Service& service = call.service;
  const ReceivedScene scene = ReceivedScene::from(call);

  HttpResponse response;
  const auto render = [&](Slot& slot) {
    RenderAnswer answer(service.transfers, call.request.prefers_json());
    const Report report = service.pipeline.render(scene.submission, call.customer(), slot,
                                                  std::bind_front(&RenderAnswer::add, &answer));
    response = answer.finish(report);
    response.headers.emplace_back("Server-Timing",
                                  server_timing(slot.time_waited(), report.timings));
    response.headers.emplace_back("Lambert-Warnings", warnings_header(report.warnings));
    service.metrics.observe_phases(slot.time_waited(), report.timings);
  };
  call.run(Pipeline::first_needs(scene.submission), render);
  return response;
}

HttpResponse post_validate(const Call& call) {
  const Inspection found = ReceivedScene::from(call).inspect(call);
  return json_response(validation_document(found.warnings, found.outputs));
}

}  // namespace lambert::server
