// Between records in memory and lanes.

#if defined(LAMBERT_SIMD_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_GATHER_INL_H
#undef LAMBERT_SIMD_GATHER_INL_H
#else
#define LAMBERT_SIMD_GATHER_INL_H
#endif

#include <bit>
#include <cstring>

#include "renderer/base/buffer.h"
#include "renderer/simd/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

HWY_INLINE Int gather(const std::int32_t* values, Int index) {
  return hn::GatherIndex(IntTag(), values, index.raw);
}
HWY_INLINE Float gather(const float* values, Int index) {
  return hn::GatherIndex(FloatTag(), values, index.raw);
}
HWY_INLINE Int gather(const Buffer<std::uint32_t>& values, Int index) {
  return gather(reinterpret_cast<const std::int32_t*>(values.data()), index);
}

#if HWY_TARGET != HWY_SCALAR
/// Fills each 16 bytes of a vector from one record: those of lanes 0, 4, 8 and 12 of `index`.
template <class Tag, class Record>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const Record* records,
                                          const std::int32_t* index) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, reinterpret_cast<const float*>(records + *index));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_every_fourth(half, records, index + hn::MaxLanes(half)),
                       load_every_fourth(half, records, index));
  }
}
#endif

/// The first three words of each lane's record. Whole records are loaded and then transposed,
/// which is several times as fast as three gather instructions. It reads up to 16 bytes from a
/// record, for which a Buffer has room.
template <class Record>
HWY_INLINE Float3 gather_three(const Record* records, Int index) {
  const std::array<std::int32_t, lane_count> places = unpack(index);
#if HWY_TARGET == HWY_SCALAR
  const auto* words = reinterpret_cast<const float*>(records + places[0]);
  return {load(words[0]), load(words[1]), load(words[2])};
#else
  const FloatTag tag;
  const auto a = load_every_fourth(tag, records, places.data());
  const auto b = load_every_fourth(tag, records, places.data() + 1);
  const auto c = load_every_fourth(tag, records, places.data() + 2);
  const auto d = load_every_fourth(tag, records, places.data() + 3);
  const auto xy_of_ac = hn::InterleaveLower(tag, a, c);
  const auto xy_of_bd = hn::InterleaveLower(tag, b, d);
  return {hn::InterleaveLower(tag, xy_of_ac, xy_of_bd),
          hn::InterleaveUpper(tag, xy_of_ac, xy_of_bd),
          hn::InterleaveLower(tag, hn::InterleaveUpper(tag, a, c), hn::InterleaveUpper(tag, b, d))};
#endif
}

/// A value at each corner of a triangle.
using Corners = std::array<Float3, 3>;

/// The values at the corners of each lane's triangle. Of two-component values, `z` is junk.
template <class T>
HWY_INLINE Corners gather_corners(const Buffer<T>& values, const Buffer<glm::uvec3>& triangles,
                                  Int triangle) {
  const Float3 indices = gather_three(triangles.data(), triangle);
  return {gather_three(values.data(), bits_as_int(indices.x)),
          gather_three(values.data(), bits_as_int(indices.y)),
          gather_three(values.data(), bits_as_int(indices.z))};
}

/// Appends a record for each of the `active` lanes, given as one vector for each of its words.
template <class Record>
HWY_INLINE void append_records(const std::array<Int, sizeof(Record) / 4>& words, Mask active,
                               Buffer<Record>& records) {
  constexpr int word_count = sizeof(Record) / 4;
  // Four words of each lane at a time, which are then copied as one.
  constexpr int group = std::min(lane_count, 4);
  static_assert(word_count % 4 == 0);
  std::array<std::array<std::int32_t, lane_count>, word_count> rows;
#pragma GCC unroll 16
  for (int k = 0; k < word_count; k += group) {
#if HWY_TARGET == HWY_SCALAR
    rows[k] = unpack(words[k]);
#else
    const IntTag tag;
    const auto low_ac = hn::InterleaveLower(tag, words[k].raw, words[k + 2].raw);
    const auto low_bd = hn::InterleaveLower(tag, words[k + 1].raw, words[k + 3].raw);
    const auto high_ac = hn::InterleaveUpper(tag, words[k].raw, words[k + 2].raw);
    const auto high_bd = hn::InterleaveUpper(tag, words[k + 1].raw, words[k + 3].raw);
    store(hn::InterleaveLower(tag, low_ac, low_bd), rows[k][0]);
    store(hn::InterleaveUpper(tag, low_ac, low_bd), rows[k + 1][0]);
    store(hn::InterleaveLower(tag, high_ac, high_bd), rows[k + 2][0]);
    store(hn::InterleaveUpper(tag, high_ac, high_bd), rows[k + 3][0]);
#endif
  }
  const std::size_t old_size = records.size();
  records.resize(old_size + count(active));
  auto* out = reinterpret_cast<std::byte*>(records.data() + old_size);
  for (std::uint32_t rest = bits_of(active); rest != 0;) {
    const int lane = take_lowest(rest);
#pragma GCC unroll 16
    for (int k = 0; k < word_count; k += group, out += sizeof(std::int32_t) * group) {
      std::memcpy(out, &rows[k + lane % group][lane - lane % group], sizeof(std::int32_t) * group);
    }
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
