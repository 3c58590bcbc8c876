#pragma once

#include <string>
#include <string_view>

namespace lambert::server::redis {

struct Url {
  std::string host = "localhost";  ///< Without the brackets of an IPv6 address.
  int port = 6379;
  int database = 0;
  std::string user{};
  std::string password{};

  /// From `redis://USER:PASSWORD@HOST:PORT/DATABASE`, of which only the host is needed. Throws
  /// std::invalid_argument, which repeats nothing of the text: any of it may be a password.
  static Url parse(std::string_view text);

  /// Without the user and the password.
  std::string text() const;
};

}  // namespace lambert::server::redis
