#pragma once

#include <algorithm>
#include <string_view>

namespace lambert::importer {

/// Spaces and all control characters, such as the NULs that some programs pad a file with.
inline bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

inline char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Whether two words are the same but for letter case.
inline bool is(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

inline bool is_any(std::string_view word, std::initializer_list<std::string_view> others) {
  return std::ranges::any_of(others, [&](std::string_view other) { return is(word, other); });
}

inline bool is_ascii(std::string_view word) {
  return std::ranges::all_of(word, [](unsigned char byte) { return byte < 128; });
}

inline bool begins(std::string_view text, std::string_view word) {
  return is(text.substr(0, word.size()), word);
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

inline bool is_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

}  // namespace lambert::importer
