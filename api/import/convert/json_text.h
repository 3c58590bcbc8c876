#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/base/geometry.h"

// JSON for scenes, written directly: a tree of values would take ten times a mesh's memory, and
// would print the float 0.8 as 0.800000011920929. Strings are our own words, never a user's.

namespace lambert::json_text {

/// Text that is JSON already.
struct Raw {
  std::string text;

  bool operator==(const Raw&) const = default;
};

inline void append(std::string& out, const Raw& raw) { out += raw.text; }
inline void append(std::string& out, std::string_view word) { (out += '"').append(word) += '"'; }

/// With the fewest digits that give the same number back.
template <class Number>
  requires std::is_arithmetic_v<Number>
void append(std::string& out, Number number) {
  if constexpr (std::same_as<Number, bool>) {
    out += number ? "true" : "false";
  } else {
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), number + Number(0)).ptr;
    if constexpr (std::is_floating_point_v<Number>) {
      // Written in full, it could pass for an integer of over 64 bits, which the reader refuses.
      if (std::abs(number) > 1e18) {
        end =
            std::to_chars(digits.begin(), digits.end(), number, std::chars_format::scientific).ptr;
      }
    }
    out.append(digits.data(), end);
  }
}

template <int n, class Number>
void append(std::string& out, const glm::vec<n, Number>& vector) {
  for (int i = 0; i < n; ++i) append(out += i == 0 ? "[" : ", ", vector[i]);
  out += ']';
}

template <class List>
  requires std::same_as<List, std::vector<typename List::value_type>> ||
           std::same_as<List, std::span<const std::uint32_t>>
void append(std::string& out, const List& list) {
  out += '[';
  for (std::size_t i = 0; i < list.size(); ++i) append(i == 0 ? out : out += ", ", list[i]);
  out += ']';
}

inline void append(std::string& out, const Mat4& matrix) {
  const Mat4 rows = glm::transpose(matrix);
  append(out, std::vector{rows[0], rows[1], rows[2], rows[3]});
}

/// `words` stand for the enumerators in order.
template <class Enum>
std::string_view word_for(Enum value, std::span<const std::string_view> words) {
  return words[static_cast<std::size_t>(value)];
}

/// An object's members, with `separator` between them.
class Members {
 public:
  explicit Members(std::string_view separator = ", ") : separator_(separator) {}

  template <class T>
  Members& set(std::string_view key, const T& value) {
    if (!text_.empty()) text_ += separator_;
    append(text_, key);
    append(text_ += ": ", value);
    return *this;
  }
  template <class T>
  Members& set_unless(const T& usual, std::string_view key, const T& value) {
    return value == usual ? *this : set(key, value);
  }
  /// The first enumerator is left out, as the default.
  template <class Enum>
  Members& set_word(std::string_view key, Enum value, std::span<const std::string_view> words) {
    return value == Enum() ? *this : set(key, word_for(value, words));
  }

  const std::string& text() const { return text_; }
  Raw object() const { return {'{' + text_ + '}'}; }

 private:
  std::string_view separator_;
  std::string text_;
};

}  // namespace lambert::json_text
