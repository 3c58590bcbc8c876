#include "renderer/base/geometry.h"

#include <cmath>

#include "renderer/base/portable_math.h"

namespace lambert {

Bounds transform_bounds(const Mat4& matrix, const Bounds& bounds) {
  if (bounds.empty()) return bounds;
  Bounds result;
  for (int corner = 0; corner < 8; ++corner) {
    result.add(transform_point(matrix, bounds.corner(corner)));
  }
  return result;
}

double power_of_two_above(double size) {
  int exponent = 0;
  std::frexp(size, &exponent);
  return std::ldexp(1.0, exponent);
}

Mat4 translation(const Vec3& offset) {
  Mat4 matrix(1);
  matrix[3] = glm::dvec4(offset, 1);
  return matrix;
}

Mat4 scaling(const Vec3& factors) {
  Mat4 matrix(1);
  for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = factors[axis];
  return matrix;
}

// Rodrigues' formula.
Mat4 rotation(const Vec3& axis, double degrees) {
  const Vec3 k = unit_or_zero(axis);
  const double cosine = cos_degrees(degrees);
  const Mat3 cross_with_k(Vec3(0, k.z, -k.y), Vec3(-k.z, 0, k.x), Vec3(k.y, -k.x, 0));
  return Mat4{Mat3(cosine) + cross_with_k * sin_degrees(degrees) +
              glm::outerProduct(k, k) * (1 - cosine)};
}

Mat3 basis_around(const Vec3& y) {
  const Vec3 hint = glm::abs(y.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 0, y.x > 0 ? -1 : 1);
  const Vec3 x = unit_or_zero(hint - y * glm::dot(hint, y));
  return {x, y, glm::cross(x, y)};
}

}  // namespace lambert
