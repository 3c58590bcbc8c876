#pragma once

#include <cstdint>
#include <functional>

#include "server/base/ticker.h"
#include "server/http/address.h"
#include "server/http/connections.h"
#include "server/http/message.h"

// cpp-httplib parses and writes the messages. The sockets, threads, deadlines and byte counts
// around it are ours, because it bounds none of them.

namespace lambert::server {

struct HttpSettings {
  std::uint64_t body_limit = 0;
  Budget* body_memory = nullptr;
  std::size_t max_connections = 0;
  Seconds client_timeout{};

  std::function<HttpResponse(HttpRequest&)> answer;
  std::function<void(const Exchange&)> record;
};

/// A function that answers a connection's requests until it closes, on any number of threads.
std::function<void(Connection&)> speak_http(const HttpSettings& settings);

/// The status with which a server answers `GET path`. Throws if it does not answer.
int probe(const Address& address, const std::string& path, Seconds patience);

}  // namespace lambert::server
