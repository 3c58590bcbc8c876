#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/import/base/problems.h"

namespace lambert::importer {

/// A value in a glTF document, or the absence of one. A value of the wrong type fails with its JSON
/// Pointer; an absent one gives the fallback, or fails if there is none.
class Json {
 public:
  explicit operator bool() const { return element_.has_value(); }
  Json operator[](std::string_view key) const;
  /// None if it is absent.
  std::vector<Json> items() const;

  bool flag() const;
  std::string_view text(std::optional<std::string_view> fallback = {}) const;
  double number(std::optional<double> fallback = {}) const;
  /// From 0 to 2⁴⁰, so that sums and small multiples cannot overflow.
  std::uint64_t whole(std::optional<std::uint64_t> fallback = {}) const;
  /// Into a list of `count` things.
  std::size_t index(std::size_t count) const;
  template <std::size_t n>
  std::array<double, n> numbers(std::array<double, n> fallback) const {
    read_numbers(fallback);
    return fallback;
  }

  Place place() const { return {*file_, pointer_}; }
  [[noreturn]] void fail(std::string_view cause) const { place().fail(cause); }

 private:
  friend class JsonDocument;
  /// A simdjson element, whose header is too slow to compile everywhere.
  using Element = std::array<std::uint64_t, 2>;

  Json(const File& file, std::string pointer, std::optional<Element> element)
      : file_(&file), pointer_(std::move(pointer)), element_(element) {}

  template <class T>
  T as(const char* expected) const;
  void read_numbers(std::span<double> numbers) const;

  const File* file_;
  std::string pointer_;
  std::optional<Element> element_;
};

class JsonDocument {
 public:
  /// `text` is all or part of `file`.
  JsonDocument(const File& file, std::string_view text, const Limits& limits);
  ~JsonDocument();

  const Json& root() const { return root_; }

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  Json root_;
};

}  // namespace lambert::importer
