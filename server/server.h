#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/http/address.h"
#include "server/settings.h"

namespace lambert::server {

/// The render service, or a worker for one. It serves from its construction until it is stopped or
/// destroyed.
class Server {
 public:
  /// Throws if the address or the data folder is taken or cannot be used, or Redis is unfit.
  /// Throws std::invalid_argument if the settings are wrong.
  explicit Server(const Settings& settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Not of a worker that does not listen.
  const Address& address() const;
  /// The API key, if the server has only now made one. Otherwise empty.
  const std::string& new_api_key() const;

  /// Takes no more work, and lets what has begun go on for the grace period, or until `hurry` says
  /// so. Then waiting callers get 503, and stored jobs go back to the queue.
  void stop(const std::function<bool()>& hurry);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lambert::server
