#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/message.h"

namespace lambert::server {

struct Service;

/// A request that has found its route and been let in.
struct Call {
  Service& service;
  const HttpRequest& request;
  std::string owner;
  std::vector<std::string> arguments;  ///< What stood in the braces of the route's pattern.
};

struct Route {
  std::string_view method;
  /// `{word}` matches a segment of the path, and `{name}` all the rest of it.
  std::string_view pattern;
  HttpResponse (*answer)(const Call&);
};

std::span<const Route> all_routes();

/// Checks access, finds the route, and turns whatever it throws into an answer.
HttpResponse route(Service& service, const HttpRequest& request);

}  // namespace lambert::server
