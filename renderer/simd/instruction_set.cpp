#include "renderer/simd/instruction_set.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace lambert {
namespace {

struct InstructionSet {
  std::string_view name;
  std::int64_t target;  ///< Highway gives the wider sets the lower bits.
};

constexpr std::array<InstructionSet, 4> instruction_sets{
    {{"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"scalar", HWY_SCALAR}}};

/// Asked before any cap can hide some of them.
std::int64_t processor_targets() {
  static const std::int64_t targets = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_SCALAR;
  return targets;
}

std::int64_t& allowed_targets() {
  static std::int64_t targets = processor_targets();
  return targets;
}

std::vector<std::string_view> names_of(std::int64_t targets) {
  std::vector<std::string_view> names;
  for (const InstructionSet& set : instruction_sets) {
    if ((targets & set.target) != 0) names.push_back(set.name);
  }
  return names;
}

}  // namespace

void cap_instruction_set(std::string_view name) {
  const auto* cap = std::ranges::find(instruction_sets, name, &InstructionSet::name);
  if (cap == instruction_sets.end()) {
    throw std::invalid_argument("\"" + std::string(name) +
                                "\" is not avx512, avx2, sse4 or scalar");
  }
  allowed_targets() = processor_targets() & ~(cap->target - 1);
  hwy::GetChosenTarget().Update(allowed_targets());
}

std::string_view instruction_set_in_use() { return names_of(allowed_targets()).front(); }

std::vector<std::string_view> available_instruction_sets() { return names_of(processor_targets()); }

}  // namespace lambert
