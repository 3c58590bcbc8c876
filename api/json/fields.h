#pragma once

#include <array>
#include <initializer_list>
#include <string_view>

#include "api/json/value.h"

namespace lambert {

/// The members of a JSON object. The keys that it knows are those that the reader asks it for, so
/// a reader asks for each key once, needed or not, and ends with `finish`.
class Fields {
 public:
  /// A value that was not given has no members. Nor has one that is no object, which is a mistake.
  explicit Fields(const Value& object);
  explicit Fields(Value&&) = delete;
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  ~Fields() = default;

  /// A null counts as not given.
  Value operator[](const char* key) {
    asked_.at(asked_count_++) = key;
    return unclaimed_ == 0 ? object_.missing_member(key) : claim(key);
  }
  /// The same, but not to give it is a mistake.
  Value required(const char* key);

  /// Notes a mistake for each key that is repeated, or that nobody asked for.
  void finish() const;

 private:
  Value claim(std::string_view key);

  const Value& object_;
  std::size_t unclaimed_ = 0;
  std::size_t asked_count_ = 0;
  std::array<const char*, 24> asked_{};
};

/// Whether a key is one of those that any object may have, and that mean nothing.
bool is_remark(std::string_view key);

/// Notes a mistake at each of `others` that is given together with `chosen`.
void exclude(const Value& chosen, std::initializer_list<const Value*> others);

}  // namespace lambert
