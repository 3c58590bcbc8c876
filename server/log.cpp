#include "server/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <cmath>

#include "server/http/documents.h"

namespace lambert::server {
namespace {

std::string log_value(std::string_view text, LogFormat format) {
  constexpr std::size_t longest = 500;
  text = text.substr(0, longest);
  const bool is_bare = format == LogFormat::text && std::ranges::all_of(text, [](char c) {
                         return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\';
                       });
  return is_bare ? std::string(text) : ascii_json_string(text);
}

}  // namespace

Log::Log(LogFormat format)
    : format_(format),
      logger_(std::make_shared<spdlog::logger>("lambert",
                                               std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  logger_->set_pattern(format == LogFormat::json
                           ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","event":%v})"
                           : "%Y-%m-%dT%T.%eZ %l %v",
                       spdlog::pattern_time_type::utc);
}

void Log::write(Level level, std::string_view event, const std::vector<Field>& fields) const {
  if (format_ == LogFormat::none) return;
  const bool is_json = format_ == LogFormat::json;
  std::string line = log_value(event, format_);
  for (const Field& field : fields) {
    const auto* const text = std::get_if<std::string_view>(&field.value);
    if (text != nullptr && text->empty()) continue;
    line.append(is_json ? ",\"" : " ").append(field.key).append(is_json ? "\":" : "=");
    line +=
        text != nullptr ? log_value(*text, format_) : fmt::to_string(std::get<double>(field.value));
  }
  logger_->log(level == Level::error ? spdlog::level::err : spdlog::level::info,
               spdlog::string_view_t(line));
}

void Log::write(const Exchange& exchange) const {
  write(exchange.cause.empty() ? Level::info : Level::error, "request",
        {{"id", exchange.id},
         {"remote", exchange.remote},
         {"method", exchange.method},
         {"path", exchange.path},
         {"status", static_cast<double>(exchange.status)},
         {"bytes", static_cast<double>(exchange.bytes_sent)},
         {"ms", std::round(exchange.seconds * 1e5) / 100},
         {"cause", exchange.cause}});
}

void Log::write_store_failure(const Failure& failure) const {
  const auto now = std::chrono::steady_clock::now();
  if (now < quiet_about_store_until_.load()) return;
  quiet_about_store_until_ = now + std::chrono::seconds(5);
  write(Level::error, "store", {{"detail", failure.detail}, {"cause", failure.cause}});
}

}  // namespace lambert::server
