#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lambert::server {

/// SHA-256, in lower-case hexadecimal.
std::string sha256(std::string_view bytes);

/// That many unguessable bytes, in lower-case hexadecimal.
std::string random_hex(std::size_t byte_count);

std::string base64(std::string_view bytes);

}  // namespace lambert::server
