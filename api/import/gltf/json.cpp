#include "api/import/gltf/json.h"

#include <simdjson.h>

#include <bit>
#include <cmath>

#include "api/import/base/words.h"

namespace lambert::importer {

struct JsonDocument::Parser {
  simdjson::dom::document document;
};

JsonDocument::JsonDocument(const File& file, std::string_view text, const Limits& limits)
    : parser_(std::make_unique<Parser>()), root_(file, "", {}) {
  if (is_utf16(text)) root_.fail("it is UTF-16 text; save it as UTF-8");
  text = trimmed(without_byte_order_mark(text));
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::error_code error = parser.allocate(text.size(), limits.nesting);
  if (error == simdjson::SUCCESS) {
    error = parser.parse_into_document(parser_->document, text.data(), text.size()).get(root);
  }
  if (error != simdjson::SUCCESS) root_.fail(simdjson::error_message(error));
  root_.element_ = std::bit_cast<Json::Element>(root);
}

JsonDocument::~JsonDocument() = default;

template <class T>
T Json::as(const char* expected) const {
  T value{};
  if (!element_) fail(std::string("it is missing, and must be ") + expected);
  if (std::bit_cast<simdjson::dom::element>(*element_).get(value) != simdjson::SUCCESS) {
    fail(std::string("it must be ") + expected);
  }
  return value;
}

Json Json::operator[](std::string_view key) const {
  Json member(*file_, (pointer_ + '/').append(key), {});
  simdjson::dom::element element;
  if (element_ && as<simdjson::dom::object>("an object")[key].get(element) == simdjson::SUCCESS &&
      !element.is_null()) {
    member.element_ = std::bit_cast<Element>(element);
  }
  return member;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  if (!element_) return items;
  const auto array = as<simdjson::dom::array>("a list");
  place().check_limit(array.size(), 1'000'000, "items");
  items.reserve(array.size());
  for (const simdjson::dom::element item : array) {
    items.push_back(
        Json(*file_, pointer_ + '/' + std::to_string(items.size()), std::bit_cast<Element>(item)));
  }
  return items;
}

bool Json::flag() const { return element_ && as<bool>("true or false"); }

std::string_view Json::text(std::optional<std::string_view> fallback) const {
  return !element_ && fallback ? *fallback : as<std::string_view>("a string");
}

double Json::number(std::optional<double> fallback) const {
  const double value = !element_ && fallback ? *fallback : as<double>("a number");
  if (!is_usable(value)) fail("it must be at most 1e30");
  return value;
}

std::uint64_t Json::whole(std::optional<std::uint64_t> fallback) const {
  if (!element_ && fallback) return *fallback;
  const auto value = as<double>("a whole number");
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
  if (!element_) return;
  const std::vector<Json> given = items();
  if (given.size() != numbers.size()) {
    fail("it must be a list of " + std::to_string(numbers.size()) + " numbers");
  }
  std::ranges::transform(given, numbers.begin(), [](const Json& item) { return item.number(); });
}

}  // namespace lambert::importer
