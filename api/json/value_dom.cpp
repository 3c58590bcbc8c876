// The members of Value that touch simdjson.

#include <simdjson.h>

#include <bit>
#include <glm/gtc/type_ptr.hpp>

#include "api/json/value.h"
#include "api/wording.h"

namespace lambert {
namespace {

namespace dom = simdjson::dom;

constexpr std::size_t items_between_checks = 1024;

template <class T, class Handle>
T as(const Handle& handle) {
  return std::bit_cast<dom::element>(handle).template get<T>().value_unsafe();
}

Value::Type type_of(dom::element element) {
  switch (element.type()) {
    case dom::element_type::ARRAY:
      return Value::Type::list;
    case dom::element_type::OBJECT:
      return Value::Type::object;
    case dom::element_type::STRING:
      return Value::Type::text;
    case dom::element_type::BOOL:
      return Value::Type::boolean;
    case dom::element_type::NULL_VALUE:
      return Value::Type::null;
    default:
      return Value::Type::number;
  }
}

/// simdjson's own count stops at 2²⁴ − 1.
template <class Container>
std::size_t full_size(const Container& container) {
  if (container.size() < 0xFFFFFF) return container.size();
  std::size_t count = 0;
  for (auto item = container.begin(); item != container.end(); ++item) ++count;
  return count;
}

std::string bound_broken(Range range, double number) {
  if (range.min == smallest_number && number <= 0) return "above 0";
  if (range.min > -largest_number && range.max < largest_number) {
    return "from " + number_text(range.min) + " to " + number_text(range.max);
  }
  return number < range.min ? "at least " + number_text(range.min)
                            : "at most " + number_text(range.max);
}

template <class Row>
bool read_plain_row(dom::element item, Range range, Row& row) {
  dom::array numbers;
  constexpr std::size_t length = Row::length();
  if (item.get(numbers) != simdjson::SUCCESS || numbers.size() != length) return false;
  int axis = 0;
  for (const dom::element element : numbers) {
    double number = 0;
    if (element.get(number) != simdjson::SUCCESS || !range.holds(number)) return false;
    row[axis++] = static_cast<Row::value_type>(number);
  }
  return true;
}

/// Appends all of a list's indices, or none.
bool append_plain_indices(dom::array list, std::size_t vertex_count,
                          std::vector<std::uint32_t>& indices) {
  const std::size_t before = indices.size();
  for (const dom::element element : list) {
    std::uint64_t index = 0;
    if (element.get(index) != simdjson::SUCCESS || index >= vertex_count) {
      indices.resize(before);
      return false;
    }
    indices.push_back(static_cast<std::uint32_t>(index));
  }
  return true;
}

}  // namespace

Value::Value(Handle handle, Mistakes& mistakes, const Control& control)
    : handle_(handle),
      type_(type_of(std::bit_cast<dom::element>(handle))),
      mistakes_(&mistakes),
      control_(&control) {}

Value Value::child(std::string_view key, std::size_t index, Handle handle) const {
  return {*this, key, index, handle, type_of(std::bit_cast<dom::element>(handle))};
}

bool Value::read(bool& target) const {
  if (!expect(Type::boolean, "true or false")) return false;
  target = as<bool>(handle_);
  return true;
}

bool Value::read(std::string_view& target) const {
  if (!expect(Type::text, "a string")) return false;
  target = as<std::string_view>(handle_);
  return true;
}

bool Value::read(double& target, Range range) const {
  if (!expect(Type::number, "a number")) return false;
  const auto number = as<double>(handle_);
  if (!range.holds(number)) {
    return fail("must be " + bound_broken(range, number) + ", not " + number_text(number));
  }
  target = number;
  return true;
}

bool Value::read(std::span<double> target, Range range) const {
  if (!*this) return false;
  if (type_ != Type::list || size() != target.size()) {
    return fail_expecting("a list of " + std::to_string(target.size()) + " numbers");
  }
  bool all_right = true;
  for_each_item([&](const Value& item) { all_right &= item.read(target[item.index()], range); });
  return all_right;
}

bool Value::read(Vec3& target, Range range) const {
  if (!*this) return false;
  Vec3 numbers(0);
  const bool right = read_plain_row(std::bit_cast<dom::element>(handle_), range, numbers) ||
                     read(std::span(glm::value_ptr(numbers), 3), range);
  if (right) target = numbers;
  return right;
}

std::size_t Value::size() const {
  if (type_ == Type::list) return full_size(as<dom::array>(handle_));
  return type_ == Type::object ? full_size(as<dom::object>(handle_)) : 0;
}

void Value::for_each_item(const std::function<void(const Value&)>& visit) const {
  if (!expect(Type::list, "a list")) return;
  std::size_t index = 0;
  for (const dom::element item : as<dom::array>(handle_)) {
    visit(child({}, index, std::bit_cast<Handle>(item)));
    if (++index % items_between_checks == 0) control_->check();
  }
}

void Value::for_each_member(const std::function<void(const Value&)>& visit) const {
  if (!expect(Type::object, "an object")) return;
  std::size_t count = 0;
  for (const dom::key_value_pair pair : as<dom::object>(handle_)) {
    visit(child(pair.key, not_an_item, std::bit_cast<Handle>(pair.value)));
    if (++count % items_between_checks == 0) control_->check();
  }
}

Value Value::member(std::string_view key) const {
  dom::element element;
  const bool found = type_ == Type::object &&
                     as<dom::object>(handle_).at_key(key).get(element) == simdjson::SUCCESS;
  return found ? child(key, not_an_item, std::bit_cast<Handle>(element)) : missing_member(key);
}

template <class Row>
std::vector<Row> Value::rows(Range range,
                             const std::function<Row(const Value&)>& read_other) const {
  std::vector<Row> rows;
  if (!expect(Type::list, "a list")) return rows;
  rows.reserve(size());
  for (const dom::element item : as<dom::array>(handle_)) {
    Row row;
    if (!read_plain_row(item, range, row)) {
      row = read_other(child({}, rows.size(), std::bit_cast<Handle>(item)));
    }
    rows.push_back(row);
    if (rows.size() % items_between_checks == 0) control_->check();
  }
  return rows;
}

template std::vector<Vec3> Value::rows(Range, const std::function<Vec3(const Value&)>&) const;
template std::vector<glm::vec3> Value::rows(Range,
                                            const std::function<glm::vec3(const Value&)>&) const;
template std::vector<glm::vec2> Value::rows(Range,
                                            const std::function<glm::vec2(const Value&)>&) const;

IndexLists Value::index_lists(std::size_t vertex_count, std::size_t length, bool or_more) const {
  IndexLists lists;
  if (!expect(Type::list, "a list")) return lists;
  lists.indices.reserve(size() * length);
  std::size_t count = 0;
  for (const dom::element item : as<dom::array>(handle_)) {
    dom::array list;
    const bool fits = item.get(list) == simdjson::SUCCESS &&
                      (list.size() == length || (or_more && list.size() > length));
    if (!fits || !append_plain_indices(list, vertex_count, lists.indices)) {
      const Value value = child({}, count, std::bit_cast<Handle>(item));
      if (fits) {
        value.for_each_item(
            [&](const Value& index) { lists.indices.push_back(index.read_index(vertex_count)); });
      } else {
        value.fail_expecting("a list of " + std::to_string(length) + (or_more ? " or more" : "") +
                             " vertex indices");
        lists.indices.resize(lists.indices.size() + length);
      }
    }
    ++count;
    if (lists.indices.size() != count * length) {
      while (lists.ends.size() + 1 < count) lists.ends.push_back((lists.ends.size() + 1) * length);
      lists.ends.push_back(lists.indices.size());
    }
    if (count % items_between_checks == 0) control_->check();
  }
  return lists;
}

std::string Value::description() const {
  switch (type_) {
    case Type::boolean:
      return as<bool>(handle_) ? "true" : "false";
    case Type::number:
      return number_text(as<double>(handle_));
    case Type::text:
      return "the string " + in_quotes(as<std::string_view>(handle_));
    case Type::list:
      return size() == 0 ? "an empty list" : "a list of " + std::to_string(size());
    case Type::object:
      return "an object";
    default:
      return "null";
  }
}

}  // namespace lambert
