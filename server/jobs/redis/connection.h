#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/refusal.h"
#include "server/base/ticker.h"
#include "server/jobs/redis/url.h"

struct redisContext;  // NOLINT(readability-identifier-naming)

namespace lambert::server::redis {

/// Redis cannot be reached, or cannot serve for now. What was sent may or may not have been done.
class Away : public Refusal {
 public:
  explicit Away(const std::string& cause)
      : Refusal(Fault::unavailable, "the job store cannot be reached for now", cause) {}
};

/// To a process that is running, this too may pass: a password may be in the middle of a change.
class LoginRefused : public Away {
 public:
  using Away::Away;
};

using Command = std::vector<std::string>;

struct Answer {
  enum class Kind { nothing, value, error };

  Kind kind = Kind::nothing;
  std::string text;  ///< Of a number too.
  std::vector<Answer> items;

  explicit operator bool() const { return kind != Kind::nothing; }
  double number() const;
  std::uint64_t count() const { return static_cast<std::uint64_t>(number()); }
  /// In a list of names and values. It is nothing if the name is not there.
  const Answer& operator[](std::string_view name) const;
  /// Throws Away, or Refusal if Redis is full, or else std::runtime_error.
  void throw_if_error() const;
};

/// One socket to Redis, for one thread at a time. Members throw Away, after which it is of no use.
class Connection {
 public:
  /// For an answer, before Redis counts as away.
  static constexpr Seconds patience{5};

  /// Logs in and selects the database.
  explicit Connection(const Url& url);

  /// Sends them all at once, and returns their answers.
  std::vector<Answer> exchange(std::span<const Command> commands);
  /// Throws if the answer is an error.
  Answer ask(const Command& command);
  /// Waits without limit for a message of a subscription.
  Answer listen();

  /// False if it has failed, or Redis has closed it while it was idle.
  bool is_sound() const;
  /// Makes the call that another thread is in throw.
  void cut() const;

 private:
  Answer receive();
  [[noreturn]] void give_up() const;

  const std::string address_;
  std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

}  // namespace lambert::server::redis
