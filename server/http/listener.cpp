#include "server/http/listener.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "server/base/digest.h"
#include "server/http/client_socket.h"
#include "server/http/problem.h"

namespace lambert::server {
namespace {

constexpr std::chrono::milliseconds acceptor_pause{5};

Descriptor listening_socket(const Address& address) {
  const std::string what = "cannot listen on " + address.text();
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &first) !=
      0) {
    throw std::runtime_error(what + ": the host is unknown");
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> found(first, freeaddrinfo);

  for (const addrinfo* each = found.get(); each != nullptr; each = each->ai_next) {
    Descriptor socket(::socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int on = 1;
    setsockopt(socket.number(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(socket.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);  // Clients inherit it.
    if (::bind(socket.number(), each->ai_addr, each->ai_addrlen) == 0 &&
        ::listen(socket.number(), SOMAXCONN) == 0) {
      return socket;
    }
    if (errno == EADDRINUSE) break;  // On its other address, a second server would go unnoticed.
  }
  throw_system_error(what);
}

}  // namespace

Listener::Listener(const Address& wanted)
    : socket_(listening_socket(wanted)), address_(Address::local_of(socket_.number())) {}

void Listener::start(const HttpSettings& settings) {
  record_ = settings.record;
  connections_ = std::make_unique<Connections>(settings.max_connections, speak_http(settings));
  acceptor_ = std::jthread([this](const std::stop_token& stop) { accept_clients(stop); });
}

void Listener::stop(Seconds patience) {
  acceptor_.request_stop();
  ::shutdown(socket_.number(), SHUT_RDWR);
  acceptor_ = {};
  if (connections_) connections_->close(patience);
}

void Listener::accept_clients(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      Descriptor socket(::accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!socket.is_open()) throw_system_error("cannot accept a client");
      if (!connections_->adopt(socket)) turn_away(socket);
    } catch (const std::exception&) {
      sleep_unless_stopped(stop, acceptor_pause);  // Descriptors or memory have run out for now.
    }
  }
}

void Listener::turn_away(const Descriptor& socket) const {
  Exchange exchange;
  exchange.id = random_hex(8);
  exchange.remote = Address::remote_of(socket.number()).host;
  exchange.status = static_cast<int>(Fault::busy);
  ClientSocket client(socket.number(), acceptor_pause);
  client.write(problem_message({Fault::busy, "the server has too many connections"}, exchange.id));
  client.flush();
  client.linger();
  record_(exchange);
}

}  // namespace lambert::server
