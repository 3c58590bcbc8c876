#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/json/vocabulary.h"

// The building blocks of the scene's JSON Schema. Each gives a schema as JSON text.

namespace lambert::schema {

struct Key {
  std::string name;
  std::string schema;
  std::string description;
  std::string fallback{};  ///< The default as JSON, where it is a constant.
  bool required = false;
};

Key required(Key key);

std::string boolean();
std::string text(std::string_view pattern = "");
std::string number(Range range = {});
std::string integer(Range range);
/// One of `words`, in any letter case.
std::string word(std::span<const std::string_view> words);
std::string list(const std::string& item, int min_size = 0);
std::string tuple(const std::string& item, int size);
std::string any_of(const std::vector<std::string>& choices);
/// The definition of this name.
std::string defined(const std::string& name);

/// These keys and the remarks, and no others. An optional key may be null.
std::string object(const std::vector<Key>& keys);
/// Any keys, each with such a value.
std::string dictionary(const std::string& value);
/// An object whose `type` is one of `types`, and which then follows the definition of that name.
std::string by_type(std::span<const std::string_view> types);

/// The whole schema, indented.
std::string document(const std::string& root, const std::vector<Key>& definitions);

}  // namespace lambert::schema
