#include <glm/gtc/type_ptr.hpp>

#include "api/json/scene_reading.h"

namespace lambert {
namespace {

Mat4 read_scale(const Value& value) {
  Vec3 factors(1);
  if (value.type() == Value::Type::list) {
    value.read(factors);
  } else if (double all = 1; value.expect(Value::Type::number, "one number or three")) {
    value.read(all);
    factors = Vec3(all);
  }
  return scaling(factors);
}

Mat4 read_rotation(const Value& value) {
  if (value.type() == Value::Type::object) {
    Fields fields(value);
    Vec3 axis(0, 1, 0);
    double degrees = 0;
    read_direction(fields.required("axis"), axis);
    fields.required("degrees").read(degrees);
    fields.finish();
    return rotation(axis, degrees);
  }
  Vec3 degrees(0);
  if (!value.expect(Value::Type::list, R"([x, y, z] in degrees, or "axis" and "degrees")") ||
      !value.read(degrees)) {
    return Mat4{1};
  }
  return rotation({0, 0, 1}, degrees.z) * rotation({0, 1, 0}, degrees.y) *
         rotation({1, 0, 0}, degrees.x);
}

}  // namespace

bool read_direction(const Value& value, Vec3& target) {
  Vec3 direction(0);
  if (!value.read(direction)) return false;
  if (largest(glm::abs(direction)) < smallest_number) {
    return value.fail("has no direction: it must not be [0, 0, 0]");
  }
  target = direction;
  return true;
}

bool read_matrix(const Value& value, Mat4& target) {
  if (!value) return false;
  if (value.type() != Value::Type::list || (value.size() != 3 && value.size() != 4)) {
    return value.fail_expecting("four rows of four numbers");
  }
  Mat4 rows(1);
  bool all_right = true;
  value.for_each_item([&](const Value& row) {
    all_right &= row.read(std::span(glm::value_ptr(rows[static_cast<int>(row.index())]), 4));
  });
  if (!all_right) return false;
  // A matrix that another program inverted has rounding errors there.
  const glm::dvec4 last_row(0, 0, 0, 1);
  if (glm::distance(rows[3], last_row) > 1e-5) {
    return value.fail(
        "the last row must be [0, 0, 0, 1]; if it holds the translation, transpose the matrix");
  }
  rows[3] = last_row;
  target = glm::transpose(rows);
  return true;
}

Mat4 read_transform(const Value& value) {
  Fields fields(value);
  const Value matrix = fields["matrix"];
  const Value scale = fields["scale"];
  const Value rotate = fields["rotate"];
  const Value translate = fields["translate"];
  fields.finish();
  exclude(matrix, {&scale, &rotate, &translate});

  if (Mat4 given(1); read_matrix(matrix, given)) return given;
  Mat4 transform = read_scale(scale);
  if (rotate) transform = read_rotation(rotate) * transform;
  if (Vec3 offset(0); translate.read(offset)) transform[3] = glm::dvec4(offset, 1);
  return transform;
}

}  // namespace lambert
