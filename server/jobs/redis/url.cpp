#include "server/jobs/redis/url.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>
#include <stdexcept>

namespace lambert::server::redis {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

[[noreturn]] void refuse_url(const std::string& why) {
  throw std::invalid_argument("the Redis URL " + why +
                              "; its form is redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]");
}

std::optional<int> small_number(std::string_view digits, int base = 10) {
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return number;
}

/// A % that begins no escape stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool may_be_escape = text[i] == '%' && i + 2 < text.size();
    const auto byte = may_be_escape ? small_number(text.substr(i + 1, 2), 16) : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return plain;
}

std::string_view without_scheme(std::string_view text) {
  const std::size_t end = text.find(':');
  if (end == nowhere || !text.substr(end).starts_with(":/")) return text;
  std::string scheme(text.substr(0, end));
  for (char& c : scheme) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (scheme == "rediss" || scheme == "valkeys") {
    throw std::invalid_argument(
        "the Redis URL asks for TLS, which Lambert does not speak; use redis:// on a private "
        "network, or through a tunnel such as stunnel");
  }
  if ((scheme != "redis" && scheme != "valkey") || !text.substr(end).starts_with("://")) {
    refuse_url("must begin with redis://");
  }
  return text.substr(end + 3);
}

/// A single word is the password, as it is to redis-cli.
void read_credentials(std::string_view text, Url& url) {
  const std::size_t colon = text.find(':');
  if (colon != nowhere) url.user = percent_decoded(text.substr(0, colon));
  url.password = percent_decoded(text.substr(colon + 1));
}

void read_address(std::string_view text, Url& url) {
  const bool is_ipv6 = text.starts_with('[');
  const std::size_t end = text.find(is_ipv6 ? ']' : ':');
  if (is_ipv6 ? end == nowhere : end != text.rfind(':')) {
    refuse_url("has a wrong host; an IPv6 address goes in brackets, as [::1]");
  }
  url.host = is_ipv6 ? percent_decoded(text.substr(1, end - 1)) : std::string(text.substr(0, end));
  const auto fits_a_host = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view(".-_:%").find(static_cast<char>(c)) != nowhere;
  };
  if (url.host.empty() || !std::ranges::all_of(url.host, fits_a_host)) refuse_url("needs a host");

  const std::string_view port = end == nowhere ? "" : text.substr(end + (is_ipv6 ? 1 : 0));
  if (port.empty()) return;
  url.port = port.starts_with(':') ? small_number(port.substr(1)).value_or(0) : 0;
  if (url.port == 0) refuse_url("has a port that is not a number from 1 to 65535");
}

}  // namespace

Url Url::parse(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";  // A secret read from a file ends in a line feed.
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  text = without_scheme(text.substr(0, text.find_last_not_of(space) + 1));

  // People paste passwords unescaped, so everything before the last @ is the credentials.
  const std::size_t at = text.rfind('@');
  if (text.find('?', at + 1) != nowhere || text.find("password=") < text.find('@')) {
    refuse_url("takes no query");
  }
  Url url;
  if (at != nowhere) read_credentials(text.substr(0, at), url);
  text.remove_prefix(at + 1);

  const std::size_t slash = text.find('/');
  read_address(text.substr(0, slash), url);
  if (slash != nowhere && slash + 1 < text.size()) {
    url.database = small_number(text.substr(slash + 1)).value_or(-1);
    if (url.database < 0) refuse_url("has a database that is not a number");
  }
  return url;
}

std::string Url::text() const {
  return "redis://" + (host.find(':') == nowhere ? host : "[" + host + "]") + ":" +
         std::to_string(port) + "/" + std::to_string(database);
}

}  // namespace lambert::server::redis
