#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/base/failure.h"
#include "server/http/message.h"
#include "server/settings.h"

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming)

}

namespace lambert::server {

/// One line an event on standard error, as `key=value` pairs or as a JSON object.
class Log {
 public:
  enum class Level { info, error };
  struct Field {
    std::string_view key;
    std::variant<std::string_view, double> value;  ///< Text is escaped, and left out if empty.
  };

  explicit Log(LogFormat format);

  void write(Level level, std::string_view event, const std::vector<Field>& fields = {}) const;
  /// Never the headers or the query, where a key may be.
  void write(const Exchange& exchange) const;
  /// At most once in a few seconds: while the store is away, many threads fail over and over.
  void write_store_failure(const Failure& failure) const;

 private:
  const LogFormat format_;
  std::shared_ptr<spdlog::logger> logger_;
  mutable std::atomic<std::chrono::steady_clock::time_point> quiet_about_store_until_{};
};

}  // namespace lambert::server
