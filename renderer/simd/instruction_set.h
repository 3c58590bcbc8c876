#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace lambert {

/// Holds the kernels to `avx512`, `avx2`, `sse4` or `scalar`, or less if the processor has less.
/// Throws std::invalid_argument for another name. Call it while nothing renders.
void cap_instruction_set(std::string_view name);

std::string_view instruction_set_in_use();

/// Of the one in use: from 0 for `avx512` to 3 for `scalar`.
std::size_t instruction_set_rank();

/// Those that this processor can run, the widest first.
std::vector<std::string_view> available_instruction_sets();

}  // namespace lambert
