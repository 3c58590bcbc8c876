#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/error.h"
#include "api/import/files.h"
#include "api/json/value.h"
#include "api/limits.h"
#include "api/wording.h"
#include "renderer/base/geometry.h"

// How the importers word what is wrong: "bunny.obj, line 12: expected a number, found "x"".

namespace lambert::importer {

/// Whether a number is one that a JSON scene could hold too. NaN is not.
inline bool is_usable(double number) { return Range().holds(number); }
inline bool is_usable(const Vec3& v) { return is_usable(v.x) && is_usable(v.y) && is_usable(v.z); }
inline bool is_usable(const Mat4& m) {
  return is_usable(Vec3(m[0])) && is_usable(Vec3(m[1])) && is_usable(Vec3(m[2])) &&
         is_usable(Vec3(m[3]));
}
inline bool is_invertible(const Mat4& m) { return is_usable(glm::inverse(m)); }

/// A place in a file, such as "line 12". Without one, it is the whole file.
struct Place {
  const File& file;
  std::string where{};

  static Place at_offset(const File& file, std::uint64_t offset);

  std::string describe(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause,
                         InputError::Kind kind = InputError::Kind::unreadable) const;
  /// Fails if `count` things, such as "triangles", are more than `limit`.
  void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view things) const;
  /// Lines and points count as triangles.
  void check_size(std::uint64_t triangles, std::uint64_t vertices, const Limits& limits) const;
  /// A file that is wrong all over gets only its first few warnings.
  void warn(std::string_view cause, std::vector<std::string>& warnings) const;
};

/// The most triangles that a model may have.
std::uint64_t triangle_limit(const Limits& limits);

}  // namespace lambert::importer
