#pragma once

#include <span>
#include <string>
#include <string_view>

// The pieces that messages are made of.

namespace lambert {

/// The whole of `text` as a JSON string.
std::string json_string(std::string_view text);

/// A user's text in quotes: cut short, with control characters escaped, and valid UTF-8.
std::string in_quotes(std::string_view text);

/// The start of `text`, cut between characters, with "..." where more followed.
std::string shortened(std::string_view text, std::size_t max_bytes);

/// With six significant digits, or all of a whole number's.
std::string number_text(double number);

/// Such as `"a", "b" or "c"`.
std::string one_of(std::span<const std::string_view> words);

/// The candidate that `word` is most likely a slip for, or nothing if none is close.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

bool equal_ignoring_case(std::string_view a, std::string_view b);

}  // namespace lambert
