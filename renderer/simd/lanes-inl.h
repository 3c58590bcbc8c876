// Numbers that hold one value for each lane of a vector register, with ordinary operators.
//
// Only this folder names Highway's operations, and it offers only those that give the same bits on
// every instruction set: no fused multiply-add, no approximate reciprocal, no sum across lanes.
//
// A header that ends in -inl.h is compiled once for each instruction set, hence the odd guard.

#if defined(LAMBERT_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_LANES_INL_H
#undef LAMBERT_SIMD_LANES_INL_H
#else
#define LAMBERT_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "renderer/base/batch.h"
#include "renderer/simd/dispatch.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, block_size>;
using IntTag = hn::RebindToSigned<FloatTag>;

inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr int vectors_per_block = block_size / lane_count;
inline constexpr std::uint32_t all_lanes = (1U << lane_count) - 1;

struct alignas(4 * lane_count) Float {
  hn::Vec<FloatTag> raw;

  Float() = default;
  HWY_INLINE Float(hn::Vec<FloatTag> lanes) : raw(lanes) {}
  HWY_INLINE Float(float value) : raw(hn::Set(FloatTag(), value)) {}
};

/// Arithmetic wraps around.
struct alignas(4 * lane_count) Int {
  hn::Vec<IntTag> raw;

  Int() = default;
  HWY_INLINE Int(hn::Vec<IntTag> lanes) : raw(lanes) {}
  HWY_INLINE Int(std::int32_t value) : raw(hn::Set(IntTag(), value)) {}
};

/// A truth value for each lane.
struct alignas(sizeof(hn::Mask<FloatTag>)) Mask {
  hn::Mask<FloatTag> raw;
};

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE void operator&=(Mask& a, Mask b) { a = a & b; }
HWY_INLINE bool none(Mask a) { return hn::AllFalse(FloatTag(), a.raw); }
HWY_INLINE bool any(Mask a) { return !none(a); }
HWY_INLINE bool all(Mask a) { return hn::AllTrue(FloatTag(), a.raw); }
HWY_INLINE int count(Mask a) { return static_cast<int>(hn::CountTrue(FloatTag(), a.raw)); }

/// Bit k is lane k.
HWY_INLINE std::uint32_t bits_of(Mask a) {
  // Reading back just the bytes that were written lets the compiler keep them in a register.
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(FloatTag(), a.raw, bytes.data());
  std::conditional_t<(lane_count > 8), std::uint16_t, std::uint8_t> bits = 0;
  std::memcpy(&bits, bytes.data(), sizeof bits);
  return bits;
}
HWY_INLINE Mask mask_of(std::uint32_t bits) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(std::uint64_t{bits & all_lanes});
  return {hn::LoadMaskBits(FloatTag(), bytes.data())};
}
HWY_INLINE Mask every_lane(bool value) { return mask_of(value ? all_lanes : 0); }

HWY_INLINE Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Float a, Float b) { return {hn::Gt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>=(Float a, Float b) { return {hn::Ge(a.raw, b.raw)}; }
HWY_INLINE Mask equal(Float a, Float b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Float abs(Float a) { return hn::Abs(a.raw); }
HWY_INLINE Float sqrt(Float a) { return hn::Sqrt(a.raw); }
HWY_INLINE Float select(Mask m, Float yes, Float no) {
  return hn::IfThenElse(m.raw, yes.raw, no.raw);
}

/// Adding zero settles the sign of a zero result, on which the targets differ.
HWY_INLINE Float floor(Float a) { return Float(hn::Floor(a.raw)) + 0.0F; }

// Both give `b` when either is NaN or the two are equal, as the x86 instructions do.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
HWY_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
#else
HWY_INLINE Float min(Float a, Float b) { return select(a < b, a, b); }
HWY_INLINE Float max(Float a, Float b) { return select(a > b, a, b); }
#endif
HWY_INLINE Float min(Float a, Float b, Float c) { return min(min(a, b), c); }
HWY_INLINE Float max(Float a, Float b, Float c) { return max(max(a, b), c); }

/// NaN becomes `low`.
HWY_INLINE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
HWY_INLINE Float saturate(Float a) { return clamp(a, 0.0F, 1.0F); }

/// Across the lanes, none of which may be NaN.
HWY_INLINE float lowest(Float a) { return hn::GetLane(hn::MinOfLanes(FloatTag(), a.raw)); }
HWY_INLINE float highest(Float a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }

HWY_INLINE Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Int operator-(Int a, Int b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Int operator<<(Int a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE Int operator>>(Int a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
HWY_INLINE Mask operator<(Int a, Int b) {
  return {hn::RebindMask(FloatTag(), hn::Lt(a.raw, b.raw))};
}
HWY_INLINE Mask operator>(Int a, Int b) { return b < a; }
HWY_INLINE Mask equal(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
HWY_INLINE Int min(Int a, Int b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Int max(Int a, Int b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Int select(Mask m, Int yes, Int no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), m.raw), yes.raw, no.raw);
}

/// Rounds towards zero. `a` must fit.
HWY_INLINE Int to_int(Float a) {
#if HWY_TARGET == HWY_SCALAR
  return hn::ConvertTo(IntTag(), a.raw);
#else
  // Highway 1.0 spends four more instructions on numbers that do not fit.
  using Words = std::int32_t __attribute__((vector_size(4 * lane_count)));
  using Raw = decltype(Int().raw.raw);
  return hn::Vec<IntTag>{reinterpret_cast<Raw>(__builtin_convertvector(a.raw.raw, Words))};
#endif
}
HWY_INLINE Float to_float(Int a) { return hn::ConvertTo(FloatTag(), a.raw); }
HWY_INLINE Int bits_as_int(Float a) { return hn::BitCast(IntTag(), a.raw); }
HWY_INLINE Float bits_as_float(Int a) { return hn::BitCast(FloatTag(), a.raw); }

HWY_INLINE Float load(const float& first) { return hn::LoadU(FloatTag(), &first); }
HWY_INLINE Int load(const std::int32_t& first) { return hn::LoadU(IntTag(), &first); }
HWY_INLINE void store(Float a, float& first) { hn::StoreU(a.raw, FloatTag(), &first); }
HWY_INLINE void store(Int a, std::int32_t& first) { hn::StoreU(a.raw, IntTag(), &first); }

/// Of each lane's four bytes, drops the last. Each four lanes then start with their twelve bytes.
/// A single lane stays as it is.
HWY_INLINE Int drop_fourth_bytes(Int a) {
#if HWY_TARGET == HWY_SCALAR
  return a;
#else
  alignas(16) static constexpr std::array<std::uint8_t, 16> order{0, 1, 2,  4,  5,  6,
                                                                  8, 9, 10, 12, 13, 14};
  const hn::Repartition<std::uint8_t, IntTag> bytes;
  return hn::BitCast(IntTag(), hn::TableLookupBytes(hn::BitCast(bytes, a.raw),
                                                    hn::LoadDup128(bytes, order.data())));
#endif
}

/// 0, 1, 2, …
HWY_INLINE Int lane_index() {
  static constexpr std::array<std::int32_t, block_size> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                8, 9, 10, 11, 12, 13, 14, 15};
  return load(numbers[0]);
}

HWY_INLINE std::array<float, lane_count> unpack(Float a) {
  std::array<float, lane_count> values;
  store(a, values[0]);
  return values;
}
HWY_INLINE std::array<std::int32_t, lane_count> unpack(Int a) {
  std::array<std::int32_t, lane_count> values;
  store(a, values[0]);
  return values;
}

/// The lanes of a set that belong to the vector from sample `first`.
HWY_INLINE std::uint32_t lanes_of(const SampleSet& set, int first) {
  return set.from(first) & all_lanes;
}
HWY_INLINE Mask mask_of(const SampleSet& set, int first) { return mask_of(set.from(first)); }

/// For a range-based loop over the first sample of each vector in some blocks of a batch.
class VectorsIn {
 public:
  explicit VectorsIn(Blocks blocks) : blocks_(blocks) {}

  VectorsIn begin() const { return *this; }
  static std::nullptr_t end() { return nullptr; }
  bool operator!=(std::nullptr_t) const { return blocks_ != 0; }
  int operator*() const { return __builtin_ctz(blocks_) * block_size + offset_; }
  void operator++() {
    offset_ = (offset_ + lane_count) & (block_size - 1);
    if (offset_ == 0) blocks_ &= blocks_ - 1;
  }

 private:
  Blocks blocks_;
  int offset_ = 0;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
