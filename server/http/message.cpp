#include "server/http/message.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "api/wording.h"

namespace lambert::server {
namespace {

/// Of an entry of `Accept`, cut at its semicolons.
double quality_of(const std::vector<std::string_view>& entry) {
  double quality = 1;
  for (const std::string_view parameter : entry) {
    if (parameter.starts_with("q=")) {
      std::from_chars(parameter.begin() + 2, parameter.end(), quality);
    }
  }
  return quality;
}

}  // namespace

std::vector<std::string_view> split_list(std::string_view text, std::string_view separators) {
  constexpr std::string_view space = " \t\r\n";
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
    const std::size_t first = piece.find_first_not_of(space);
    if (first == std::string_view::npos) continue;
    pieces.push_back(piece.substr(first, piece.find_last_not_of(space) + 1 - first));
  }
  return pieces;
}

bool is_plain_word(std::string_view text) {
  return !text.empty() && text.size() <= 128 && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  });
}

std::optional<std::string> HttpRequest::parameter(std::string_view name) const {
  for (const auto& [key, value] : query) {
    if (key == name) return value;
  }
  return std::nullopt;
}

std::optional<std::string> HttpRequest::header(std::string_view name) const {
  for (const auto& [key, value] : headers) {
    if (equal_ignoring_case(key, name)) return value;
  }
  return std::nullopt;
}

bool HttpRequest::prefers_json() const {
  const std::string accept = header("Accept").value_or("");
  double json = 0;
  double best = 0;
  for (const std::string_view text : split_list(accept)) {
    const std::vector<std::string_view> entry = split_list(text, ";");
    if (entry.empty()) continue;
    best = std::max(best, quality_of(entry));
    if (equal_ignoring_case(entry.front(), "application/json")) json = quality_of(entry);
  }
  return json > 0 && json >= best;
}

}  // namespace lambert::server
