#include "api/wording.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <numeric>
#include <vector>

#include "api/import/base/words.h"

namespace lambert {
namespace {

constexpr std::size_t longest_quote = 60;

/// Makes `lookAt`, `look-at` and `look_at` the same.
std::string letters_and_digits(std::string_view word) {
  std::string kept;
  for (const unsigned char c : word.substr(0, longest_quote)) {
    if (std::isalnum(c) != 0) kept += static_cast<char>(std::tolower(c));
  }
  return kept;
}

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string in_quotes(std::string_view text) { return json_string(shortened(text, longest_quote)); }

std::string shortened(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  const auto continues_a_character = [](unsigned char byte) { return (byte & 0xC0) == 0x80; };
  while (max_bytes > 0 && continues_a_character(text[max_bytes])) --max_bytes;
  return std::string(text.substr(0, max_bytes)) + "...";
}

std::string number_text(double number) {
  const bool whole = number == std::trunc(number) && std::abs(number) < 1e15;
  return std::format("{:.{}g}", number + 0.0, whole ? 15 : 6);
}

std::string one_of(std::span<const std::string_view> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
    text += in_quotes(words[i]);
  }
  return text;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string given = letters_and_digits(word);
  std::string_view nearest;
  std::size_t least = std::string::npos;
  for (const std::string_view candidate : candidates) {
    const std::string known = letters_and_digits(candidate);
    const bool is_abbreviation = given.size() >= 3 && given != known && known.starts_with(given);
    const std::size_t distance = is_abbreviation ? 1 : edit_distance(given, known);
    const bool is_slip = distance <= (std::max(given.size(), known.size()) + 1) / 3;
    const bool overlaps =
        std::min(given.size(), known.size()) >= 3 &&
        (given.starts_with(known) || known.ends_with(given) || given.ends_with(known));
    if ((is_slip || overlaps) && distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return importer::is(a, b); }

}  // namespace lambert
