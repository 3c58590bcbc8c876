#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/json/mistakes.h"
#include "api/json/vocabulary.h"
#include "renderer/base/control.h"
#include "renderer/base/geometry.h"

namespace lambert {

/// Lists of indices, one after another.
struct IndexLists {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> ends;  ///< Empty when every list is as short as it may be.
};

/// A place in a JSON document, and the value there if one was given.
///
/// Each `read` returns whether it filled its target. It leaves the target alone when no value was
/// given, and also notes a mistake when the value is wrong. A Value must not outlive its parent.
class Value {
 public:
  enum class Type { missing, null, boolean, number, text, list, object };

  explicit operator bool() const { return type_ != Type::missing; }
  Type type() const { return type_; }

  bool read(bool& target) const;
  bool read(std::string_view& target) const;
  bool read(double& target, Range range = {}) const;
  bool read(float& target, Range range = {}) const;
  bool read(int& target, Range range) const;
  /// A list of exactly this many numbers.
  bool read(std::span<double> target, Range range = {}) const;
  bool read(Vec3& target, Range range = {}) const;

  /// `words` are in the order of the enumerators.
  template <class Enum>
  bool read_word(Enum& target, std::span<const std::string_view> words) const {
    const std::optional<std::size_t> index = index_in(words);
    if (index) target = static_cast<Enum>(*index);
    return index.has_value();
  }
  /// Which of `words` this is, in any letter case.
  std::optional<std::size_t> index_in(std::span<const std::string_view> words) const;
  bool is_word(std::string_view word) const;

  /// The items of a list, or the members of an object; otherwise 0.
  std::size_t size() const;
  void for_each_item(const std::function<void(const Value&)>& visit) const;
  void for_each_member(const std::function<void(const Value&)>& visit) const;
  /// The first member of an object with this key, even if it is null.
  Value member(std::string_view key) const;

  // The large arrays of a mesh, read with no Value for each number.

  /// A list of short lists of numbers. An item that is anything else goes to `read_other`.
  template <class Row>
  std::vector<Row> rows(Range range, const std::function<Row(const Value&)>& read_other) const;
  /// A list of lists of `length` indices under `vertex_count`, or with `or_more`, of any more.
  IndexLists index_lists(std::size_t vertex_count, std::size_t length, bool or_more) const;

  std::string_view key() const { return key_; }
  std::size_t index() const { return index_; }
  std::string pointer() const;

  /// Notes a mistake at this place. It returns false, so that a `read` can return it.
  bool fail(std::string detail) const;
  /// Fails with what was expected, and what is there instead.
  bool fail_expecting(std::string_view expected) const;
  /// Whether a value of this type was given. Another type is a mistake.
  bool expect(Type type, std::string_view expected) const {
    return type_ == type || (type_ != Type::missing && fail_expecting(expected));
  }

 private:
  friend class Document;
  friend class Fields;

  /// The bytes of a simdjson element, whose header is too large to include everywhere.
  using Handle = std::array<std::uintptr_t, 2>;
  static constexpr std::size_t not_an_item = SIZE_MAX;

  Value(Handle handle, Mistakes& mistakes, const Control& control);
  Value(const Value& parent, std::string_view key, std::size_t index, Handle handle, Type type)
      : handle_(handle),
        type_(type),
        parent_(&parent),
        key_(key),
        index_(index),
        mistakes_(parent.mistakes_),
        control_(parent.control_) {}
  Value child(std::string_view key, std::size_t index, Handle handle) const;
  Value missing_member(std::string_view key) const {
    return {*this, key, not_an_item, {}, Type::missing};
  }
  std::string description() const;
  std::uint32_t read_index(std::size_t vertex_count) const;

  Handle handle_;
  Type type_;
  const Value* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = not_an_item;
  Mistakes* mistakes_;
  const Control* control_;
};

}  // namespace lambert
