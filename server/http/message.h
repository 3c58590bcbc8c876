#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/budget.h"
#include "server/base/bytes.h"

// Requests and answers as the routes see them, free of cpp-httplib.

namespace lambert::server {

using Fields = std::vector<std::pair<std::string, std::string>>;

struct Body {
  struct Part {
    std::string field;
    std::string file_name;
    std::string bytes;
  };

  bool is_form = false;     ///< A multipart form. Any other body is one part with no names.
  std::vector<Part> parts;  ///< At least one.
  Reservation memory;
};

struct HttpRequest {
  std::string method;
  std::string path;
  Fields query;  ///< In order of name.
  Fields headers;

  /// Nothing of the body is read, or invited, until this is called. Throws Refusal.
  std::function<Body()> read_body;
  std::function<bool()> caller_has_left;

  std::optional<std::string> parameter(std::string_view name) const;
  std::optional<std::string> header(std::string_view name) const;
  /// Whether `Accept` names JSON, and puts nothing above it.
  bool prefers_json() const;
};

struct HttpResponse {
  int status = 200;
  std::string content_type{};
  std::string body{};
  Fields headers{};

  /// Instead of `body`. If it throws, the connection is cut, so a part never passes for the whole.
  ByteSource stream{};
  std::uint64_t stream_size = 0;

  std::string_view route{};  ///< The pattern that matched, for the metrics.
  std::string cause{};       ///< Of an internal error, for the log.
};

/// An exchange that is over.
struct Exchange {
  std::string id;
  std::string remote;
  std::string method;
  std::string path;
  std::string_view route;
  int status = 0;
  std::uint64_t bytes_sent = 0;
  double seconds = 0;
  std::string cause;
};

/// The pieces between separators, without the white space around them, and none empty.
std::vector<std::string_view> split_list(std::string_view text, std::string_view separators = ",");
/// A short word of letters, digits, `-`, `_` and `.`, which is safe to repeat anywhere.
bool is_plain_word(std::string_view text);

}  // namespace lambert::server
