#pragma once

#include <string>
#include <string_view>

namespace lambert::server {

struct Address {
  std::string host;  ///< Without the brackets of an IPv6 address.
  int port = 0;

  /// From `HOST:PORT`, `[::1]:PORT` or `:PORT`, which is every IPv4 interface. Throws
  /// std::invalid_argument.
  static Address parse(std::string_view text);
  /// This end of a socket, and the other end.
  static Address local_of(int socket);
  static Address remote_of(int socket);

  std::string text() const;
  /// By its name alone: `localhost`, 127.x.x.x or ::1.
  bool is_loopback() const;
};

}  // namespace lambert::server
