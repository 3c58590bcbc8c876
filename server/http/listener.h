#pragma once

#include <memory>
#include <thread>

#include "server/http/protocol.h"

namespace lambert::server {

/// Accepts connections and serves HTTP on them.
class Listener {
 public:
  /// Binds at once, and throws if it cannot. Clients wait until `start`.
  explicit Listener(const Address& wanted);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { stop(Seconds::zero()); }

  /// Numeric, and with the port that was chosen for port 0.
  const Address& address() const { return address_; }
  const Connections& connections() const { return *connections_; }

  void start(const HttpSettings& settings);
  /// Answers that are under way get `patience` to finish.
  void stop(Seconds patience);

 private:
  void accept_clients(const std::stop_token& stop);
  void turn_away(const Descriptor& socket) const;

  const Descriptor socket_;
  const Address address_;
  std::function<void(const Exchange&)> record_;
  std::unique_ptr<Connections> connections_;
  std::jthread acceptor_;
};

}  // namespace lambert::server
