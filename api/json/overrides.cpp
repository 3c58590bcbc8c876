#include "api/json/overrides.h"

#include <array>
#include <charconv>
#include <cmath>

#include "api/import/base/words.h"
#include "api/wording.h"

namespace lambert {
namespace {

/// A number or a truth value if `text` spells one, and otherwise a string.
std::string json_scalar(std::string_view text) {
  text = importer::trimmed(text);
  for (const char* truth : {"true", "false"}) {
    if (equal_ignoring_case(text, truth)) return truth;
  }
  const std::optional<double> number = number_in(text);
  if (!number) return json_string(text);
  // JSON has no form such as .5, and no integers of over 64 bits.
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), *number, std::chars_format::scientific).ptr};
}

/// Commas part the items of the keys that take lists. Elsewhere one is more likely a decimal comma.
std::string json_value(std::string_view key, std::string_view text) {
  if (!importer::is_any(key, {"outputs", "background", "ambient"})) return json_scalar(text);
  text = importer::trimmed(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (key != "outputs" && !text.contains(',')) return json_scalar(text);

  std::string list;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    list += (start == 0 ? "[" : ",") + json_scalar(text.substr(start, end - start));
    start = end + 1;
  }
  return list + ']';
}

}  // namespace

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::string overrides_as_json(std::span<const Override> overrides) {
  std::string text = "{";
  for (const auto& [key, value] : overrides) {
    if (text.size() > 1) text += ',';
    text += json_string(key) + ':' + json_value(key, value);
  }
  return text + '}';
}

}  // namespace lambert
