#pragma once

#include <stdexcept>
#include <string>

namespace lambert::server {

/// The HTTP statuses of what can go wrong. A stored job's failure has one too.
enum class Fault {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  too_slow = 408,
  conflict = 409,
  too_large = 413,
  unsupported_encoding = 415,
  wrong_scene = 422,
  busy = 429,
  head_too_large = 431,
  caller_left = 499,  ///< Only the log and the metrics ever see it.
  internal = 500,
  unavailable = 503,
  timed_out = 504,
  store_full = 507,
};

/// The service will not or cannot do what was asked. The message is meant for the caller.
class Refusal : public std::runtime_error {
 public:
  Refusal(Fault fault, const std::string& message, const std::string& cause = "")
      : std::runtime_error(message), fault_(fault), cause_(cause) {}

  Fault fault() const { return fault_; }
  /// For the log alone.
  const char* cause() const { return cause_.what(); }

 private:
  Fault fault_;
  std::runtime_error cause_;  ///< A string that can be copied without throwing.
};

inline Refusal server_is_stopping() { return {Fault::unavailable, "the server is shutting down"}; }

}  // namespace lambert::server
