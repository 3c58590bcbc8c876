#include "server/base/bytes.h"

#include <array>
#include <cmath>

namespace lambert::server {

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units{" bytes", " KiB", " MiB", " GiB", " TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;

  const long tenths = std::lround(amount * 10);
  std::string text = std::to_string(tenths / 10);
  if (tenths % 10 != 0) text += "." + std::to_string(tenths % 10);
  return text + units[unit];
}

}  // namespace lambert::server
