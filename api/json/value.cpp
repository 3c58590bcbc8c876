#include "api/json/value.h"

#include <cmath>
#include <utility>

#include "api/wording.h"

namespace lambert {

bool Value::read(float& target, Range range) const {
  double number = 0;
  if (!read(number, range)) return false;
  target = static_cast<float>(number);
  return true;
}

bool Value::read(int& target, Range range) const {
  double number = 0;
  if (!expect(Type::number, "a whole number") || !read(number, range)) return false;
  if (number != std::trunc(number)) return fail_expecting("a whole number");
  target = static_cast<int>(number);
  return true;
}

std::uint32_t Value::read_index(std::size_t vertex_count) const {
  int index = 0;
  if (read(index, allowed::from_zero) && std::cmp_greater_equal(index, vertex_count)) {
    fail("there is no vertex " + std::to_string(index) + ": there are " +
         std::to_string(vertex_count) + ", counted from 0");
  }
  return index;
}

bool Value::is_word(std::string_view word) const {
  std::string_view text;
  return type_ == Type::text && read(text) && equal_ignoring_case(text, word);
}

std::optional<std::size_t> Value::index_in(std::span<const std::string_view> words) const {
  if (!*this) return {};
  std::string_view text;
  if (type_ == Type::text) read(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (equal_ignoring_case(text, words[i])) return i;
  }
  const std::string_view nearest = nearest_word(text, words);
  fail("expected " + one_of(words) + ", found " + description() +
       (nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?"));
  return {};
}

std::string Value::pointer() const {
  constexpr std::size_t longest_key = 200;
  if (parent_ == nullptr) return {};
  std::string pointer = parent_->pointer() + '/';
  if (index_ != not_an_item) return pointer + std::to_string(index_);
  for (const char c : shortened(key_, longest_key)) {
    if (c == '~' || c == '/') {
      pointer += c == '~' ? "~0" : "~1";
    } else {
      pointer += c;
    }
  }
  return pointer;
}

bool Value::fail(std::string detail) const {
  mistakes_->add(pointer(), std::move(detail));
  return false;
}

bool Value::fail_expecting(std::string_view expected) const {
  return fail("expected " + std::string(expected) + ", found " + description());
}

}  // namespace lambert
