#include "grading/report/escape.h"

#include <nlohmann/json.hpp>

#include "api/wording.h"

namespace lambert::grading {
namespace {

std::string with_replacements(std::string_view text, std::string_view letters,
                              std::initializer_list<std::string_view> replacements) {
  std::string replaced;
  replaced.reserve(text.size());
  for (const char letter : text) {
    const std::size_t index = letters.find(letter);
    if (index == std::string_view::npos) {
      replaced += letter;
    } else {
      replaced += std::data(replacements)[index];
    }
  }
  return replaced;
}

/// The length of the character at the start of `text` if it is a control or XML forbids it, else 0.
std::size_t unprintable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < ' ' || first == 0x7F) return 1;
  if (first == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0) return 2;
  return text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF") ? 3 : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string valid = nlohmann::ordered_json::parse(json_string(text));
  std::string kept;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::size_t skipped = unprintable_length(rest);
    kept += skipped > 0 ? '?' : rest.front();
    rest.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return kept;
}

std::string escape_markup(std::string_view text) {
  return with_replacements(printable(text), "&<>\"'", {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"});
}

std::string json_text(const nlohmann::ordered_json& document) {
  const std::string text =
      document.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  return with_replacements(text, "<", {"\\u003c"}) + '\n';
}

}  // namespace lambert::grading
