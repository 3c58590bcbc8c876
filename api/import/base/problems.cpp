#include "api/import/base/problems.h"

#include <algorithm>
#include <limits>

namespace lambert::importer {
namespace {

/// Escaped like any of a user's text, and without the quotation marks.
std::string file_label(std::string_view name) {
  if (name.empty()) return "the file";
  const std::string quoted = json_string(shortened(name, 200));
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

Place Place::at_offset(const File& file, std::uint64_t offset) {
  return {file, "offset " + std::to_string(offset)};
}

std::string Place::describe(std::string_view cause) const {
  std::string text = file_label(file.name);
  if (!where.empty()) text += ", " + where;
  return text.append(": ").append(cause);
}

void Place::fail(std::string_view cause, InputError::Kind kind) const {
  throw InputError(kind, describe(cause));
}

void Place::check_limit(std::uint64_t count, std::uint64_t limit, std::string_view things) const {
  if (count <= limit) return;
  fail(std::to_string(count) + " " + std::string(things) + " are more than the limit of " +
           std::to_string(limit),
       InputError::Kind::too_large);
}

void Place::check_size(std::uint64_t triangles, std::uint64_t vertices,
                       const Limits& limits) const {
  check_limit(triangles, triangle_limit(limits), "triangles, lines and points");
  check_limit(vertices, 3 * triangle_limit(limits), "vertices");
}

void Place::warn(std::string_view cause, std::vector<std::string>& warnings) const {
  constexpr std::size_t most_warnings = 20;
  if (warnings.size() >= most_warnings) return;
  std::string text = describe(cause);
  if (!std::ranges::contains(warnings, text)) warnings.push_back(std::move(text));
}

std::uint64_t triangle_limit(const Limits& limits) {
  // A mesh numbers its corners with 32 bits.
  return std::min<std::uint64_t>(limits.triangles, std::numeric_limits<std::uint32_t>::max() / 4);
}

}  // namespace lambert::importer
