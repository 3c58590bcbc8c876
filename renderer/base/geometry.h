#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace lambert {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;  ///< Indexed [column][row]; multiplies column vectors.
using Color = glm::vec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline Vec3 transform_point(const Mat4& matrix, const Vec3& point) {
  return Mat3(matrix) * point + Vec3(matrix[3]);
}

template <class Vector>
auto largest(const Vector& v) {
  return glm::max(v.x, glm::max(v.y, v.z));
}

/// The unit vector along `v`, or zero if it has no direction.
inline Vec3 unit_or_zero(const Vec3& v) {
  const double length = glm::length(v);
  return length > 0 ? v / length : Vec3(0);
}

struct Bounds {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return (min + max) / 2.0; }
  Vec3 size() const { return max - min; }
  Vec3 corner(int index) const {
    return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4));
  }
  void add(const Vec3& point) { add(Bounds{point, point}); }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
};

Bounds transform_bounds(const Mat4& matrix, const Bounds& bounds);

/// Or 1 for zero. Scaling by it is exact.
double power_of_two_above(double size);

Mat4 translation(const Vec3& offset);
Mat4 scaling(const Vec3& factors);
/// Counter-clockwise when `axis` points at the viewer; exact at multiples of 90°.
Mat4 rotation(const Vec3& axis, double degrees);

/// A right-handed orthonormal basis whose second column is the unit vector `y`.
Mat3 basis_around(const Vec3& y);

}  // namespace lambert
