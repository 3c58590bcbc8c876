#pragma once

#include <array>
#include <vector>

namespace lambert {

enum class Operation {
  add,
  subtract,
  multiply,
  divide,
  negate,
  abs,
  sqrt,
  floor,
  min,
  max,
  saturate,
  less,
  less_or_equal,
  equal,
  log2,
  exp2,
  pow,
  atan2_turns,
};

/// Runs an operation of the lane types, on the instruction set in use, for each pair of operands.
std::vector<float> apply_in_lanes(Operation operation,
                                  const std::vector<std::array<float, 2>>& operands);

}  // namespace lambert
