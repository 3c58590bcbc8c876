#include "api/json/reading_memory.h"

#include "renderer/scene/scene.h"

namespace lambert {
namespace {

struct Punctuation {
  std::uint64_t separators = 0;
  std::uint64_t lists = 0;
  std::uint64_t objects = 0;
};

Punctuation count_punctuation(std::string_view text) {
  // Counters of one byte let the compiler take 16 characters at a step.
  constexpr std::size_t block = 240;
  Punctuation total;
  for (std::size_t start = 0; start < text.size(); start += block) {
    std::uint8_t separators = 0;
    std::uint8_t lists = 0;
    std::uint8_t objects = 0;
    for (const char c : text.substr(start, block)) {
      separators += static_cast<int>(c == ',') + static_cast<int>(c == ':');
      lists += static_cast<int>(c == '[');
      objects += static_cast<int>(c == '{');
    }
    total = {total.separators + separators, total.lists + lists, total.objects + objects};
  }
  return total;
}

}  // namespace

std::uint64_t bytes_to_read_json(std::string_view text) {
  // simdjson keeps 4 bytes for each token, and 16 for each number, list or object.
  constexpr std::uint64_t parsed_value = 2 * 4 + 16;
  constexpr std::uint64_t kept_value = sizeof(Color);
  constexpr std::uint64_t kept_object = 2 * sizeof(Object);  // Their list grows by doubling.
  const Punctuation count = count_punctuation(text);
  const bool holds_files = text.contains("data:");
  return text.size() * (holds_files ? 8 : 1) + count.separators * (parsed_value + kept_value) +
         count.lists * parsed_value + count.objects * (parsed_value + kept_object);
}

}  // namespace lambert
