#include "api/schema.h"
#include "server/http/documents.h"
#include "server/routes/handlers.h"
#include "server/service.h"

namespace lambert::server {

HttpResponse get_health(const Call& /*call*/) { return json_response("{\"status\":\"ok\"}\n"); }

HttpResponse get_readiness(const Call& call) {
  call.service.require_serving();
  return get_health(call);
}

HttpResponse get_metrics(const Call& call) {
  return {200, "text/plain; version=0.0.4; charset=utf-8", call.service.metrics.text(call.service)};
}

HttpResponse get_limits(const Call& call) {
  return json_response(limits_document(call.service.settings, call.service.store->budget()));
}

HttpResponse get_schema(const Call& /*call*/) {
  return {200, "application/schema+json", std::string(scene_schema())};
}

HttpResponse get_openapi(const Call& /*call*/) {
  return json_response(std::string(openapi_document()));
}

}  // namespace lambert::server
