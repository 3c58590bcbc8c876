#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lambert::server {

/// SHA-256, in lower-case hexadecimal.
std::string sha256(std::string_view bytes);
/// Of a list: no other way to cut the same bytes into pieces gives the same digest.
std::string sha256_of_list(const std::vector<std::string_view>& pieces);

/// That many unguessable bytes, in lower-case hexadecimal.
std::string random_hex(std::size_t byte_count);

std::string base64(std::string_view bytes);

}  // namespace lambert::server
