#include "api/json/schema_parts.h"

#include <cctype>
#include <nlohmann/json.hpp>

#include "api/wording.h"

namespace lambert::schema {
namespace {

constexpr std::string_view remarks = R"("^(name|comment|\\$schema)$")";

std::string joined(const std::vector<std::string>& parts, char separator = ',') {
  std::string all;
  for (const std::string& part : parts) {
    if (!all.empty()) all += separator;
    all += part;
  }
  return all;
}

std::string bounded(const std::string& type, Range range) {
  return R"({"type": ")" + type + R"(", "minimum": )" + number_text(range.min) +
         R"(, "maximum": )" + number_text(range.max) + '}';
}

/// JSON Schema's patterns have no flag for it.
std::string pattern_in_any_case(std::string_view word) {
  std::string pattern;
  for (const char c : word) {
    pattern += '[';
    pattern += c;
    if (std::isalpha(c) != 0) pattern += static_cast<char>(std::toupper(c));
    pattern += ']';
  }
  return pattern;
}

std::string or_null(const std::string& schema) { return any_of({schema, R"({"type": "null"})"}); }

/// `schema` with more keywords.
std::string extended(const std::string& keywords, const std::string& schema) {
  return '{' + keywords + ',' + schema.substr(1);
}

std::string described(const Key& key, const std::string& schema) {
  std::string keywords = R"("description": ")" + key.description + '"';
  if (!key.fallback.empty()) keywords += R"(, "default": )" + key.fallback;
  return in_quotes(key.name) + ':' + extended(keywords, schema);
}

}  // namespace

Key required(Key key) {
  key.required = true;
  return key;
}

std::string boolean() { return R"({"type": "boolean"})"; }

std::string text(std::string_view pattern) {
  if (pattern.empty()) return R"({"type": "string"})";
  return R"({"type": "string", "pattern": ")" + std::string(pattern) + "\"}";
}

std::string number(Range range) { return bounded("number", range); }

std::string integer(Range range) { return bounded("integer", range); }

std::string word(std::span<const std::string_view> words) {
  std::vector<std::string> quoted;
  std::vector<std::string> patterns;
  for (const std::string_view one : words) {
    quoted.push_back(in_quotes(one));
    patterns.push_back(pattern_in_any_case(one));
  }
  // The pattern alone would do, but editors complete from the list.
  return any_of(
      {R"({"enum": [)" + joined(quoted) + "]}", text("^(" + joined(patterns, '|') + ")$")});
}

std::string list(const std::string& item, int min_size) {
  return R"({"type": "array", "minItems": )" + std::to_string(min_size) + R"(, "items": )" + item +
         '}';
}

std::string tuple(const std::string& item, int size) {
  return extended(R"("maxItems": )" + std::to_string(size), list(item, size));
}

std::string any_of(const std::vector<std::string>& choices) {
  return R"({"anyOf": [)" + joined(choices) + "]}";
}

std::string defined(const std::string& name) { return R"({"$ref": "#/$defs/)" + name + "\"}"; }

std::string object(const std::vector<Key>& keys) {
  std::vector<std::string> properties;
  std::vector<std::string> needed;
  for (const Key& key : keys) {
    properties.push_back(described(key, key.required ? key.schema : or_null(key.schema)));
    if (key.required) needed.push_back(in_quotes(key.name));
  }
  return R"({"type": "object", "properties": {)" + joined(properties) + R"(}, "required": [)" +
         joined(needed) + R"(], "patternProperties": {)" + std::string(remarks) +
         R"(: {}}, "additionalProperties": false})";
}

std::string dictionary(const std::string& value) {
  return R"({"type": "object", "patternProperties": {)" + std::string(remarks) +
         R"(: {}}, "additionalProperties": )" + or_null(value) + '}';
}

std::string by_type(std::span<const std::string_view> types) {
  const auto with_type = [](std::span<const std::string_view> choices) {
    return R"({"type": "object", "required": ["type"], "properties": {"type": )" + word(choices) +
           "}}";
  };
  std::vector<std::string> cases;
  for (const std::string_view& type : types) {
    cases.push_back(R"({"if": )" + with_type({&type, 1}) + R"(, "then": )" +
                    defined(std::string(type)) + '}');
  }
  return extended(R"("allOf": [)" + joined(cases) + ']', with_type(types));
}

std::string document(const std::string& root, const std::vector<Key>& definitions) {
  std::vector<std::string> entries;
  entries.reserve(definitions.size());
  for (const Key& definition : definitions) {
    entries.push_back(described(definition, definition.schema));
  }
  const std::string keywords =
      R"("$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Lambert scene", )"
      R"("$defs": {)" +
      joined(entries) + '}';
  return nlohmann::json::parse(extended(keywords, root)).dump(1) + '\n';
}

}  // namespace lambert::schema
