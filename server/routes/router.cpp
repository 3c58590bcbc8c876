#include "server/routes/router.h"

#include <array>

#include "server/http/problem.h"
#include "server/routes/handing_on.h"
#include "server/routes/handlers.h"
#include "server/service.h"

namespace lambert::server {
namespace {

constexpr std::array routes{
    Route{"POST", "/v1/render", post_render, Route::Kind::work},
    Route{"POST", "/v1/validate", post_validate},
    Route{"POST", "/v1/compare", post_compare, Route::Kind::work},
    Route{"POST", "/v1/grade", post_grade, Route::Kind::work},
    Route{"POST", "/v1/explain", post_explain, Route::Kind::work},
    Route{"POST", "/v1/jobs", post_job},
    Route{"GET", "/v1/jobs", get_jobs},
    Route{"GET", "/v1/jobs/{id}", get_job},
    Route{"DELETE", "/v1/jobs/{id}", delete_job},
    Route{"POST", "/v1/jobs/{id}/cancel", post_job_cancel},
    Route{"GET", "/v1/jobs/{id}/preview.png", get_job_preview},
    Route{"GET", "/v1/jobs/{id}/outputs", get_job_outputs},
    Route{"GET", "/v1/jobs/{id}/outputs/{name}", get_job_output},
    Route{"POST", "/v1/assets", post_asset},
    Route{"GET", "/v1/assets/{asset}", get_asset},
    Route{"DELETE", "/v1/assets/{asset}", delete_asset},
    Route{"GET", "/v1/limits", get_limits},
    Route{"GET", "/v1/schema", get_schema},
    Route{"GET", "/healthz", get_health, Route::Kind::probe},
    Route{"GET", "/readyz", get_readiness, Route::Kind::probe},
    Route{"GET", "/metrics", get_metrics, Route::Kind::probe},
    Route{"GET", "/openapi.json", get_openapi},
    Route{"GET", "/", get_front_page},
    Route{"GET", "/web/{name}", get_web_file},
};

/// The arguments, if the path matches.
std::optional<std::vector<std::string>> match_path(std::string_view pattern,
                                                   std::string_view path) {
  std::vector<std::string> arguments;
  for (auto brace = pattern.find('{'); brace != std::string_view::npos; brace = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, brace))) return std::nullopt;
    path.remove_prefix(brace);
    const bool takes_the_rest = pattern.substr(brace) == "{name}";
    arguments.emplace_back(takes_the_rest ? path : path.substr(0, path.find('/')));
    if (arguments.back().empty()) return std::nullopt;
    path.remove_prefix(arguments.back().size());
    pattern.remove_prefix(pattern.find('}') + 1);
  }
  if (path != pattern) return std::nullopt;
  return arguments;
}

bool needs_a_key(std::string_view path) { return path.starts_with("/v1") || path == "/metrics"; }

HttpResponse follow(const Route& route, const Call& call) {
  const Settings& settings = call.service.settings;
  if (settings.is_worker && route.kind != Route::Kind::probe) {
    throw Refusal(Fault::not_found, "a worker answers only /healthz, /readyz and /metrics");
  }
  if (settings.workers == 0 && route.kind == Route::Kind::work) return hand_on(call, route);
  return route.answer(call);
}

HttpResponse answer_by_route(Service& service, const HttpRequest& request,
                             std::string_view& pattern) {
  std::string_view path = request.path;
  if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  service.access.check_origin(request);
  const std::string owner = needs_a_key(path) ? service.access.owner(request) : "";
  if (path.starts_with("/v1") && service.listener->connections().are_nearly_all_busy()) {
    throw Refusal(Fault::busy, "the server has too many requests in hand");
  }

  std::string allowed;
  for (const Route& each : routes) {
    auto arguments = match_path(each.pattern, path);
    if (!arguments) continue;
    pattern = each.pattern;
    if (each.method == request.method || (each.method == "GET" && request.method == "HEAD")) {
      return follow(each,
                    {service, request, owner, std::move(*arguments), service.settings.limits});
    }
    allowed.append(allowed.empty() ? "" : ", ").append(each.method);
  }
  if (allowed.empty()) throw Refusal(Fault::not_found, "no such path; /openapi.json lists them");
  HttpResponse refusal = problem_response({Fault::wrong_method, "this path takes " + allowed});
  refusal.headers.emplace_back("Allow", allowed);
  return refusal;
}

}  // namespace

Body Call::read_body() const {
  service.require_serving();
  return request.read_body();
}

bool Call::may_wait_on() const {
  return !request.caller_has_left() && service.stage != Service::Stage::stopped;
}

void Call::run(Needs needs, const std::function<void(Slot&)>& work) const {
  if (slot == nullptr) {
    service.pool.run({.owner = owner, .needs = needs, .work = work},
                     [&](const TaskState& /*state*/) { return !request.caller_has_left(); });
    return;
  }
  slot->require(needs);
  work(*slot);
}

std::span<const Route> all_routes() { return routes; }

HttpResponse route(Service& service, const HttpRequest& request) {
  std::string_view pattern;
  HttpResponse response;
  try {
    response = answer_by_route(service, request, pattern);
  } catch (...) {
    response = problem_response(failure_of(std::current_exception()));
  }
  response.route = pattern;
  return response;
}

}  // namespace lambert::server
