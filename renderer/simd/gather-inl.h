// Loads from a different place for each lane.

#if defined(LAMBERT_SIMD_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_GATHER_INL_H
#undef LAMBERT_SIMD_GATHER_INL_H
#else
#define LAMBERT_SIMD_GATHER_INL_H
#endif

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

HWY_INLINE Float3 gather(const Column3& columns, Int sample) {
  return {gather(columns[0].data(), sample), gather(columns[1].data(), sample),
          gather(columns[2].data(), sample)};
}

#if HWY_TARGET != HWY_SCALAR
/// Fills each 16 bytes of a vector from one record: those that start at `word[0]`, `word[4]`, and
/// so on. Without `volatile`, g++ would pick the lanes out of their register one by one.
template <class Tag, class Record>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const Record* records,
                                          const volatile std::uint32_t* word) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, reinterpret_cast<const float*>(records) + *word);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_every_fourth(half, records, word + hn::MaxLanes(half)),
                       load_every_fourth(half, records, word));
  }
}
#endif

/// The first three words of each lane's record. Whole records are loaded and then transposed,
/// which is several times as fast as three gather instructions. It reads up to 16 bytes from a
/// record, for which a Buffer has room.
template <class Record>
HWY_INLINE Float3 gather_three(const Record* records, Int index) {
  const auto places = unpack(index * static_cast<std::int32_t>(sizeof(Record) / 4));
  const auto* first_words = reinterpret_cast<const std::uint32_t*>(places.data());
#if HWY_TARGET == HWY_SCALAR
  const auto* words = reinterpret_cast<const float*>(records) + *first_words;
  return {load(words[0]), load(words[1]), load(words[2])};
#else
  const FloatTag tag;
  const auto a = load_every_fourth(tag, records, first_words);
  const auto b = load_every_fourth(tag, records, first_words + 1);
  const auto c = load_every_fourth(tag, records, first_words + 2);
  const auto d = load_every_fourth(tag, records, first_words + 3);
  const auto xy_of_ac = hn::InterleaveLower(tag, a, c);
  const auto xy_of_bd = hn::InterleaveLower(tag, b, d);
  return {hn::InterleaveLower(tag, xy_of_ac, xy_of_bd),
          hn::InterleaveUpper(tag, xy_of_ac, xy_of_bd),
          hn::InterleaveLower(tag, hn::InterleaveUpper(tag, a, c), hn::InterleaveUpper(tag, b, d))};
#endif
}

/// A value at each corner of a triangle.
using Corners = std::array<Float3, 3>;

/// Where in a buffer each corner of a triangle has its value.
using CornerIndices = std::array<Int, 3>;

HWY_INLINE CornerIndices gather_indices(const Buffer<glm::uvec3>& triangles, Int triangle) {
  const Float3 indices = gather_three(triangles.data(), triangle);
  return {bits_as_int(indices.x), bits_as_int(indices.y), bits_as_int(indices.z)};
}

/// Of two-component values, `z` is junk.
template <class T>
HWY_INLINE Corners gather_corners(const Buffer<T>& values, const CornerIndices& indices) {
  return {gather_three(values.data(), indices[0]), gather_three(values.data(), indices[1]),
          gather_three(values.data(), indices[2])};
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
