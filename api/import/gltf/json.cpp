#include "api/import/gltf/json.h"

#include <algorithm>
#include <cmath>

namespace lambert::importer {

struct Json::Node {
  Value value;
  std::shared_ptr<const Node> parent{};
};

Json::Json(const File& file, const Value& root) : Json(file, std::make_shared<Node>(Node{root})) {}

Json::operator bool() const { return node_->value && node_->value.type() != Value::Type::null; }

Place Json::place() const { return {*file_, node_->value.pointer()}; }

const Value& Json::as(Value::Type type, const char* expected) const {
  if (node_->value.type() == type) return node_->value;
  fail(std::string(*this ? "it must be " : "it is missing, and must be ") + expected);
}

Json Json::operator[](std::string_view key) const {
  const Value& object = *this ? as(Value::Type::object, "an object") : node_->value;
  return {*file_, std::make_shared<Node>(Node{object.member(key), node_})};
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  if (!*this) return items;
  const Value& list = as(Value::Type::list, "a list");
  constexpr std::size_t most = 1'000'000;
  if (list.size() > most) place().check_limit(list.size(), most, "items");
  list.for_each_item([&](const Value& item) {
    items.push_back({*file_, std::make_shared<Node>(Node{item, node_})});
  });
  return items;
}

bool Json::flag() const {
  bool value = false;
  if (*this) as(Value::Type::boolean, "true or false").read(value);
  return value;
}

std::string_view Json::text(std::optional<std::string_view> fallback) const {
  std::string_view value = fallback.value_or("");
  if (*this || !fallback) as(Value::Type::text, "a string").read(value);
  return value;
}

double Json::number(std::optional<double> fallback) const {
  double value = fallback.value_or(0);
  if (*this || !fallback) as(Value::Type::number, "a number").read(value, {-infinity, infinity});
  if (!is_usable(value)) fail("it must be at most 1e15");
  return value;
}

std::uint64_t Json::whole(std::optional<std::uint64_t> fallback) const {
  if (!*this && fallback) return *fallback;
  const double value = number();
  if (value < 0 || value > 0x1p40 || value != std::trunc(value)) {
    fail("it must be a whole number from 0 to 2^40");
  }
  return static_cast<std::uint64_t>(value);
}

std::size_t Json::index(std::size_t count) const {
  const std::uint64_t value = whole();
  if (value >= count) {
    fail("index " + std::to_string(value) + " is out of range: there are " + std::to_string(count) +
         ", counted from 0");
  }
  return value;
}

void Json::read_numbers(std::span<double> numbers) const {
  if (!*this) return;
  const std::vector<Json> given = items();
  if (given.size() != numbers.size()) {
    fail("it must be a list of " + std::to_string(numbers.size()) + " numbers");
  }
  std::ranges::transform(given, numbers.begin(), [](const Json& item) { return item.number(); });
}

}  // namespace lambert::importer
