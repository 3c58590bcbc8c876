#include "tests/renderer/lane_operations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/renderer/lane_operations.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

Float apply(Operation operation, const Float& a, const Float& b) {
  const auto number = [](Mask truth) { return select(truth, Float(1.0F), 0.0F); };
  switch (operation) {
    case Operation::add:
      return a + b;
    case Operation::subtract:
      return a - b;
    case Operation::multiply:
      return a * b;
    case Operation::divide:
      return a / b;
    case Operation::negate:
      return -a;
    case Operation::abs:
      return abs(a);
    case Operation::sqrt:
      return sqrt(a);
    case Operation::floor:
      return floor(a);
    case Operation::min:
      return min(a, b);
    case Operation::max:
      return max(a, b);
    case Operation::saturate:
      return saturate(a);
    case Operation::less:
      return number(a < b);
    case Operation::less_or_equal:
      return number(a <= b);
    case Operation::equal:
      return number(equal(a, b));
    case Operation::log2:
      return log2(a);
    case Operation::exp2:
      return exp2(a);
    case Operation::pow:
      return pow(a, b);
    case Operation::atan2_turns:
      return atan2_turns(a, b);
  }
  return a;
}

void apply_to_all(Operation operation, const std::vector<std::array<float, 2>>& operands,
                  std::vector<float>& results) {
  for (const auto& [a, b] : operands) results.push_back(unpack(apply(operation, a, b)).back());
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

std::vector<float> apply_in_lanes(Operation operation,
                                  const std::vector<std::array<float, 2>>& operands) {
  std::vector<float> results;
  LAMBERT_KERNEL(apply_to_all)(operation, operands, results);
  return results;
}

}  // namespace lambert
#endif
