#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/message.h"
#include "server/jobs/worker_pool.h"
#include "server/render/pipeline.h"

namespace lambert::server {

struct Service;

/// A request that has found its route and been let in.
struct Call {
  Service& service;
  const HttpRequest& request;
  std::string owner;
  std::vector<std::string> arguments;  ///< What stood in the braces of the route's pattern.
  Limits limits;
  Slot* slot = nullptr;  ///< Of the worker that is at it, if another server has handed it on.

  Customer customer() const { return {owner, limits}; }
  /// A body is new work, so this throws Refusal once the server is shutting down.
  Body read_body() const;
  /// False once the caller has left or the server has stopped.
  bool may_wait_on() const;
  /// Has a worker do `work`, and cancels that if the caller leaves.
  void run(Needs needs, const std::function<void(Slot&)>& work) const;
};

struct Route {
  enum class Kind {
    plain,
    work,   ///< A server with no workers hands it on.
    probe,  ///< A worker answers it too.
  };

  std::string_view method;
  /// `{word}` matches a segment of the path, and `{name}` all the rest of it.
  std::string_view pattern;
  HttpResponse (*answer)(const Call&);
  Kind kind = Kind::plain;
};

std::span<const Route> all_routes();

/// Checks access, finds the route, and turns whatever it throws into an answer.
HttpResponse route(Service& service, const HttpRequest& request);

}  // namespace lambert::server
