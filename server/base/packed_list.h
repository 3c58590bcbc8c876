#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lambert::server {

/// Any strings as one, each after its length and a colon. Two such lists joined are one list.
std::string pack_list(const std::vector<std::string>& list);
/// Throws std::runtime_error if it is not such a list.
std::vector<std::string> unpack_list(std::string_view packed);

}  // namespace lambert::server
