#include "server/http/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <charconv>
#include <stdexcept>

#include "api/wording.h"
#include "server/http/message.h"

namespace lambert::server {
namespace {

Address socket_address(int socket, int (*get_name)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (get_name(socket, address, &size) != 0 ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return {};
  }
  return {host.data(), std::stoi(port.data())};
}

}  // namespace

Address Address::parse(std::string_view text) {
  if (text.contains('/')) {  // Not repeated: a URL may hold a password.
    throw std::invalid_argument("an address is HOST:PORT, such as 127.0.0.1:8080, and not a URL");
  }
  const std::size_t colon = text.rfind(':');
  const std::string_view digits = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  if (error != std::errc() || end != digits.end()) {
    throw std::invalid_argument("'" + std::string(text) +
                                "' is not HOST:PORT, such as 127.0.0.1:8080");
  }
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {std::string(host.empty() ? "0.0.0.0" : host), port};
}

Address Address::local_of(int socket) { return socket_address(socket, getsockname); }
Address Address::remote_of(int socket) { return socket_address(socket, getpeername); }

std::string Address::text() const {
  const bool is_ipv6 = host.contains(':');
  return (is_ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

bool Address::is_loopback() const {
  in_addr ipv4{};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) return ntohl(ipv4.s_addr) >> 24 == 127;
  return host == "::1" || equal_ignoring_case(host, "localhost");
}

}  // namespace lambert::server
