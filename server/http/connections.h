#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>

#include "server/base/descriptor.h"
#include "server/base/ticker.h"

namespace lambert::server {

class Connections;

class Connection {
 public:
  Connection(Connections& all, Descriptor socket) : all_(all), socket_(std::move(socket)) {}

  int socket() const { return socket_.number(); }

  /// From here until `begin_work` the server waits for the client, and may drop it to make room.
  /// False if the server is closing.
  bool await_client();
  void begin_work();

 private:
  friend class Connections;
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point busy = Clock::time_point::max();

  void cut();

  Connections& all_;
  Descriptor socket_;
  std::atomic<Clock::time_point> waiting_since_ = Clock::now();
  bool is_cut_ = false;
};

/// Gives each open connection a thread, so that none waits for another. Those threads only move
/// bytes: the work is done by the pool.
class Connections {
 public:
  Connections(std::size_t limit, std::function<void(Connection&)> serve)
      : limit_(limit), serve_(std::move(serve)) {}
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;
  ~Connections() { close(Seconds::zero()); }

  /// At the limit, the client that has kept the server waiting longest makes way. If the server is
  /// at work for them all, this returns false and leaves `socket` as it is.
  bool adopt(Descriptor& socket);

  /// Drops the idle at once, and those still being answered after `patience`.
  void close(Seconds patience);
  std::size_t count() const;
  /// Whether the server is at work for so many that the rest must be kept for probes.
  bool are_nearly_all_busy() const { return busy_count_ > limit_ - limit_ / 8; }

 private:
  friend class Connection;

  bool make_room();
  static void* run_thread(void* connection);

  const std::size_t limit_;
  const std::function<void(Connection&)> serve_;
  std::atomic<bool> closing_ = false;
  std::atomic<std::size_t> busy_count_ = 0;
  mutable std::mutex mutex_;
  std::list<Connection> open_;
  std::condition_variable closed_;
};

}  // namespace lambert::server
