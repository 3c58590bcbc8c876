// Elementary functions from additions, multiplications and divisions alone, so that every
// processor gets the same bits.

#if defined(LAMBERT_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_SIMD_MATH_INL_H
#undef LAMBERT_SIMD_MATH_INL_H
#else
#define LAMBERT_SIMD_MATH_INL_H
#endif

#include <numbers>

#include "renderer/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// For a normal x > 0. Relative error under 3e-7.
HWY_INLINE Float log2(Float x) {
  // x = 2^exponent · m with m between √½ and √2, and ln m = 2·atanh(s).
  constexpr std::int32_t bits_of_root_half = 0x3F3504F3;
  const Int exponent = (bits_as_int(x) - bits_of_root_half) >> 23;
  const Float m = bits_as_float(bits_as_int(x) - (exponent << 23));
  const Float s = (m - 1.0F) / (m + 1.0F);
  const Float s2 = s * s;
  constexpr float k = 2 / std::numbers::ln2_v<float>;
  return to_float(exponent) + s * (k + s2 * (k / 3 + s2 * (k / 5 + s2 * (k / 7))));
}

/// For x from −126 to 126, to which it is clamped. Relative error under 3e-7.
HWY_INLINE Float exp2(Float x) {
  // Adding 1.5·2²³ leaves no room for a fraction, so the sum's low bits are x, rounded.
  constexpr float rounder = 0x1.8p23F;
  const Float limited = clamp(x, -126.0F, 126.0F);
  const Float rounded = limited + rounder;
  const Float r = (limited - (rounded - rounder)) * std::numbers::ln2_v<float>;
  const Float r2 = r * r;
  const Float tail = (1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720);
  const Float series = (1.0F + r) + r2 * ((0.5F + r * (1.0F / 6)) + r2 * tail);
  return series * bits_as_float((bits_as_int(rounded) + 127) << 23);
}

/// For base ≥ 0. Relative error under 3e-7 · (1 + |exponent · log2 base|).
HWY_INLINE Float pow(Float base, Float exponent) {
  return exp2(exponent * log2(max(base, 1e-37F)));
}

/// atan2(y, x) in turns, from −½ to ½. Error under 1e-7.
HWY_INLINE Float atan2_turns(Float y, Float x) {
  // Fold the angle into ±22.5°, where Taylor's series is short.
  const Float slope = min(abs(x), abs(y)) / max(abs(x), abs(y), 1e-37F);
  const Mask steep = slope > std::numbers::sqrt2_v<float> - 1;
  const Float t = select(steep, (slope - 1.0F) / (slope + 1.0F), slope);
  Float series = 0.0F;
  for (int n = 13; n > 0; n -= 2) series = 1.0F / static_cast<float>(n) - series * (t * t);
  Float turns =
      t * series * (0.5F * std::numbers::inv_pi_v<float>)+select(steep, Float(0.125F), 0.0F);
  turns = select(abs(y) > abs(x), 0.25F - turns, turns);
  turns = select(x < 0.0F, 0.5F - turns, turns);
  return select(y < 0.0F, -turns, turns);
}

HWY_INLINE Float smoothstep(Float x) {
  const Float t = saturate(x);
  return t * t * (3.0F - 2.0F * t);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
