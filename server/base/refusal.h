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
  stopping = 503,
  timed_out = 504,
  store_full = 507,
};

/// The service will not or cannot do what was asked. The message is meant for the caller.
class Refusal : public std::runtime_error {
 public:
  Refusal(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

inline Refusal server_is_stopping() { return {Fault::stopping, "the server is shutting down"}; }

}  // namespace lambert::server
