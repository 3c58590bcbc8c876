#pragma once

#include <cstdint>
#include <string>

#include "renderer/base/buffer.h"

namespace lambert::cli {

/// The bytes of a file, or of standard input for `-`. Throws UsageError if it cannot be read, or
/// is larger than `limit`.
Buffer<char> read_input_file(const std::string& path, std::uint64_t limit);

/// False unless both exist.
bool is_same_file(const std::string& a, const std::string& b);

}  // namespace lambert::cli
