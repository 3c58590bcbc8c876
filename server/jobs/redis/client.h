#pragma once

#include <memory>
#include <mutex>
#include <stop_token>
#include <utility>

#include "server/base/permits.h"
#include "server/jobs/redis/connection.h"

namespace lambert::server::redis {

/// The files of lua/, joined.
std::string_view script_text();

/// What a command of the script finds in `args`.
using Arguments = std::vector<std::pair<std::string, std::string>>;

/// The script counts time in whole milliseconds.
inline std::string milliseconds_text(Seconds time) {
  return std::to_string(std::chrono::round<std::chrono::milliseconds>(time).count());
}

/// Talks to Redis for any number of threads, over connections that it opens as they are needed. So
/// after an outage the next call simply works. Members throw as Answer::throw_if_error does.
class Client {
 public:
  explicit Client(Url url);

  const Url& url() const { return url_; }

  /// Sends them all at once, and returns the last one's answer.
  Answer send(std::span<const Command> commands);
  Answer ask(const Command& command) { return send({&command, 1}); }
  /// Runs one of the script's commands, in the same round trip as those in `before`.
  Answer run(const std::string& name, const Arguments& arguments, std::vector<Command> before = {});
  /// For a command that waits in Redis. A request to stop ends it at once.
  void block(const Command& command, const std::stop_token& stop);

 private:
  std::unique_ptr<Connection> borrow();
  void give_back(std::unique_ptr<Connection> connection);
  std::vector<Answer> exchange(std::span<const Command> commands);

  const Url url_;
  Permits permits_{32};  ///< Thousands of callers must not become thousands of connections.
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
  std::string script_digest_;
};

}  // namespace lambert::server::redis
