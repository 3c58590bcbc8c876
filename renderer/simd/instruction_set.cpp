#include "renderer/simd/instruction_set.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace lambert {
namespace {

constexpr std::array<std::string_view, 4> names{"avx512", "avx2", "sse4", "scalar"};

/// Each of Highway's targets takes a whole generation of instructions for granted.
std::size_t processor_rank() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt")) return 3;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma"))
    return 2;
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  return avx512 ? 0 : 1;
#else
  return 3;
#endif
}

std::size_t& rank_in_use() {
  static std::size_t rank = processor_rank();
  return rank;
}

}  // namespace

void cap_instruction_set(std::string_view name) {
  const std::size_t cap = std::ranges::find(names, name) - names.begin();
  if (cap == names.size()) {
    throw std::invalid_argument("\"" + std::string(name) +
                                "\" is not avx512, avx2, sse4 or scalar");
  }
  rank_in_use() = std::max(cap, processor_rank());
}

std::string_view instruction_set_in_use() { return names[rank_in_use()]; }

std::size_t instruction_set_rank() { return rank_in_use(); }

std::vector<std::string_view> available_instruction_sets() {
  return {names.begin() + processor_rank(), names.end()};
}

}  // namespace lambert
