#pragma once

#include <cstdint>
#include <string_view>

namespace lambert {

/// The most memory that reading this JSON scene can take, judged by its punctuation. For each byte
/// of text, that is about 5 bytes for a mesh and over 30 for a list of bare spheres.
std::uint64_t bytes_to_read_json(std::string_view text);

}  // namespace lambert
