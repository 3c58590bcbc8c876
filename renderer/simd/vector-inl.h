// A point, a direction or a colour in each lane.

#if defined(LAMBERT_SIMD_VECTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_VECTOR_INL_H
#undef LAMBERT_SIMD_VECTOR_INL_H
#else
#define LAMBERT_SIMD_VECTOR_INL_H
#endif

#include "renderer/base/geometry.h"
#include "renderer/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

struct Float3 {
  Float x, y, z;

  Float3() = default;
  HWY_INLINE Float3(Float first, Float second, Float third) : x(first), y(second), z(third) {}
  HWY_INLINE Float3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}
  HWY_INLINE explicit Float3(Float value) : x(value), y(value), z(value) {}
};

HWY_INLINE Float3 operator+(const Float3& a, const Float3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Float3 operator-(const Float3& a, const Float3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Float3 operator*(const Float3& a, const Float3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Float3 operator*(const Float3& a, Float s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE Float3 operator-(const Float3& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE void operator+=(Float3& a, const Float3& b) { a = a + b; }

HWY_INLINE Float dot(const Float3& a, const Float3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Float3 cross(const Float3& a, const Float3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Float3 abs(const Float3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HWY_INLINE Float3 min(const Float3& a, const Float3& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
HWY_INLINE Float3 max(const Float3& a, const Float3& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
HWY_INLINE Mask equal(const Float3& a, const Float3& b) {
  return equal(a.x, b.x) & equal(a.y, b.y) & equal(a.z, b.z);
}
HWY_INLINE Float largest(const Float3& a) { return max(a.x, a.y, a.z); }
HWY_INLINE Float3 saturate(const Float3& a) {
  return {saturate(a.x), saturate(a.y), saturate(a.z)};
}
HWY_INLINE Float3 mix(const Float3& a, const Float3& b, Float t) { return a + (b - a) * t; }
HWY_INLINE Float3 select(Mask m, const Float3& yes, const Float3& no) {
  return {select(m, yes.x, no.x), select(m, yes.y, no.y), select(m, yes.z, no.z)};
}

/// A zero vector stays zero.
HWY_INLINE Float3 normalize(const Float3& a) { return a * (1.0F / sqrt(max(dot(a, a), 1e-37F))); }

HWY_INLINE Float3 transform(const glm::mat3& m, const Float3& v) {
  return Float3(m[0]) * v.x + Float3(m[1]) * v.y + Float3(m[2]) * v.z;
}
HWY_INLINE Float3 transform_transposed(const glm::mat3& m, const Float3& v) {
  return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}

HWY_INLINE Float3 load(const Column3& columns, int i) {
  return {load(columns[0][i]), load(columns[1][i]), load(columns[2][i])};
}
HWY_INLINE void store(const Float3& a, Column3& columns, int i) {
  store(a.x, columns[0][i]);
  store(a.y, columns[1][i]);
  store(a.z, columns[2][i]);
}

/// Leaves the lanes outside `m` as they are.
HWY_INLINE void store_where(Mask m, const Float3& a, Column3& columns, int i) {
  store(select(m, a, load(columns, i)), columns, i);
}
HWY_INLINE void store_where(Mask m, Float a, float& first) {
  store(select(m, a, load(first)), first);
}
HWY_INLINE void store_where(Mask m, Int a, std::int32_t& first) {
  store(select(m, a, load(first)), first);
}

struct Ray {
  Float3 origin;
  Float3 direction;
};

HWY_INLINE Ray load(const Rays& rays, int i) {
  return {load(rays.origin, i), load(rays.direction, i)};
}
HWY_INLINE Float3 point_at(const Ray& ray, Float t) { return ray.origin + ray.direction * t; }

/// Whether a hit replaces the nearest one so far. This is the depth test of both renderers.
HWY_INLINE Mask wins(Float distance, Int primitive, Float best_distance, Int best_primitive) {
  const Float allowance = select(primitive < best_primitive, Float(1 + tie_margin), 1 - tie_margin);
  return distance <= best_distance * allowance;
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
