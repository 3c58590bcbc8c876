#pragma once

#include <array>

#include "renderer/simd/instruction_set.h"

/// The version of a kernel for the instruction set in use. Highway's own dispatch would need its
/// shared library, which spends 3 ms on calibrating a timer whenever a program starts.
#define LAMBERT_KERNEL(name)                                               \
  (std::array<decltype(&HWY_STATIC_DISPATCH(name)), 4>{                    \
      HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), \
      HWY_CHOOSE_FALLBACK(name)})[instruction_set_rank()]
