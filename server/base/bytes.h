#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace lambert::server {

inline constexpr std::uint64_t kibibyte = 1024;
inline constexpr std::uint64_t mebibyte = 1024 * kibibyte;
inline constexpr std::uint64_t gibibyte = 1024 * mebibyte;

/// Takes a long run of bytes piece by piece, and throws to end it early.
using ByteSink = std::function<void(std::string_view)>;
using ByteSource = std::function<void(const ByteSink&)>;

/// For people: "512 bytes", "1.5 MiB".
std::string size_text(std::uint64_t bytes);

}  // namespace lambert::server
