#include "server/base/packed_list.h"

#include <charconv>
#include <stdexcept>

namespace lambert::server {

std::string pack_list(const std::vector<std::string>& list) {
  std::string packed;
  for (const std::string& each : list) {
    packed.append(std::to_string(each.size())).append(":").append(each);
  }
  return packed;
}

std::vector<std::string> unpack_list(std::string_view packed) {
  std::vector<std::string> list;
  while (!packed.empty()) {
    std::size_t size = 0;
    const auto [colon, error] = std::from_chars(packed.begin(), packed.end(), size);
    packed = {colon, packed.end()};
    if (error != std::errc() || !packed.starts_with(':') || size >= packed.size()) {
      throw std::runtime_error("a stored list is damaged");
    }
    list.emplace_back(packed.substr(1, size));
    packed.remove_prefix(1 + size);
  }
  return list;
}

}  // namespace lambert::server
