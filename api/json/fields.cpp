#include "api/json/fields.h"

#include <algorithm>
#include <vector>

#include "api/wording.h"

namespace lambert {

Fields::Fields(const Value& object) : object_(object) {
  if (object.expect(Value::Type::object, "an object")) unclaimed_ = object.size();
}

Value Fields::claim(std::string_view key) {
  Value value = object_.member(key);
  if (value) --unclaimed_;
  if (value.type_ == Value::Type::null) value.type_ = Value::Type::missing;
  return value;
}

Value Fields::required(const char* key) {
  Value value = (*this)[key];
  if (!value && object_.type() == Value::Type::object) value.fail(in_quotes(key) + " is required");
  return value;
}

void Fields::finish() const {
  if (unclaimed_ == 0) return;
  const std::vector<std::string_view> known(asked_.begin(), asked_.begin() + asked_count_);
  std::vector<std::string_view> seen;
  object_.for_each_member([&](const Value& member) {
    const std::string_view key = member.key();
    if (std::ranges::contains(seen, key)) {
      member.fail("the key " + in_quotes(key) + " is repeated");
    } else if (std::ranges::contains(known, key) || is_remark(key)) {
      seen.push_back(key);
    } else if (const std::string_view nearest = nearest_word(key, known); !nearest.empty()) {
      member.fail("unknown key " + in_quotes(key) + "; did you mean " + in_quotes(nearest) + "?");
    } else {
      member.fail("unknown key " + in_quotes(key) + "; expected " + one_of(known));
    }
  });
}

bool is_remark(std::string_view key) {
  return key == "name" || key == "comment" || key == "$schema";
}

void exclude(const Value& chosen, std::initializer_list<const Value*> others) {
  if (!chosen) return;
  for (const Value* other : others) {
    if (!*other) continue;
    other->fail("give either " + in_quotes(other->key()) + " or " + in_quotes(chosen.key()) +
                ", not both");
  }
}

}  // namespace lambert
