#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "api/error.h"
#include "api/limits.h"

namespace lambert {

/// Each fuzzer defines this. It may throw InputError; any other exception is a finding.
void fuzz(std::string_view bytes);

/// Low enough that no input is slow for its size alone.
inline constexpr Limits fuzz_limits{.pixels = 65536, .views = 4, .triangles = 5000, .lights = 16};

}  // namespace lambert

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    lambert::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const lambert::InputError&) {
    return 0;
  }
  return 0;
}
