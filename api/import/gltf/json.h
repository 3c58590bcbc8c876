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

/// A value in a glTF document, or the absence of one. Unlike a Value it keeps its parents alive,
/// and its first mistake throws. An absent value gives the fallback, or fails if there is none.
class Json {
 public:
  Json(const File& file, const Value& root);

  explicit operator bool() const;
  /// `key` must outlive the result.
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

  Place place() const;
  [[noreturn]] void fail(std::string_view cause) const { place().fail(cause); }

 private:
  struct Node;

  Json(const File& file, std::shared_ptr<const Node> node) : file_(&file), node_(std::move(node)) {}

  const Value& as(Value::Type type, const char* expected) const;
  void read_numbers(std::span<double> numbers) const;

  const File* file_;
  std::shared_ptr<const Node> node_;
};

}  // namespace lambert::importer
