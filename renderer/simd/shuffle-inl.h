// Moves values between lanes.

#if defined(LAMBERT_SIMD_SHUFFLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_SHUFFLE_INL_H
#undef LAMBERT_SIMD_SHUFFLE_INL_H
#else
#define LAMBERT_SIMD_SHUFFLE_INL_H
#endif

#include "renderer/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Lane k gets lane `from[k]` of `a`.
HWY_INLINE Float pick(Float a, Int from) {
  return hn::TableLookupLanes(a.raw, hn::IndicesFromVec(FloatTag(), from.raw));
}
HWY_INLINE Int pick(Int a, Int from) { return bits_as_int(pick(bits_as_float(a), from)); }
HWY_INLINE Float3 pick(const Float3& a, Int from) {
  return {pick(a.x, from), pick(a.y, from), pick(a.z, from)};
}

/// Stores the lanes of `m` side by side, and junk after them. Returns how many there were.
HWY_INLINE int store_packed(Mask m, Int a, std::int32_t& first) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
  // Highway 1.0 has such a table too, but g++ copies that one to the stack for every call.
  static constexpr auto orders = [] {
    std::array<std::array<std::uint8_t, lane_count>, all_lanes + 1> table{};
    for (std::uint32_t bits = 0; bits <= all_lanes; ++bits) {
      for (std::uint32_t rest = bits, place = 0; rest != 0; rest &= rest - 1) {
        table[bits][place++] = std::countr_zero(rest);
      }
    }
    return table;
  }();
  const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), orders[bits_of(m)].data());
  store(pick(a, hn::PromoteTo(IntTag(), bytes)), first);
#else
  store(hn::Compress(a.raw, hn::RebindMask(IntTag(), m.raw)), first);
#endif
  return count(m);
}

using PerBlock = std::array<Float, blocks_per_batch>;

/// Folds the vectors of `count` blocks, from block `first`, into one value each by `combine`. With
/// as many blocks as lanes, each lane gets one block's.
template <int count = lane_count, class Combine>
HWY_INLINE Float fold_blocks(const PerBlock& vectors, int first, [[maybe_unused]] Combine combine) {
  if constexpr (count == 1) {
    return vectors[first];
  } else {
#if HWY_TARGET != HWY_SCALAR
    const Float low = fold_blocks<count / 2>(vectors, first, combine);
    const Float high = fold_blocks<count / 2>(vectors, first + count / 2, combine);
    return combine(hn::ConcatEven(FloatTag(), high.raw, low.raw),
                   hn::ConcatOdd(FloatTag(), high.raw, low.raw));
#endif
  }
}

/// For the blocks from `first`, one in each lane. The vectors may hold no NaN.
HWY_INLINE Float lowest_in_blocks(const PerBlock& vectors, int first) {
  return fold_blocks(vectors, first, [](Float a, Float b) { return min(a, b); });
}
HWY_INLINE Float highest_in_blocks(const PerBlock& vectors, int first) {
  return fold_blocks(vectors, first, [](Float a, Float b) { return max(a, b); });
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
