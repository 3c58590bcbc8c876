#pragma once

#include <cstdint>
#include <string>

namespace lambert::server::redis {

/// What matters to us of how a Redis is set up.
struct Setup {
  /// From the text of INFO, which hosted services allow where they forbid CONFIG.
  static Setup from_info(const std::string& info);

  std::string why_unusable;  ///< Empty unless it is.
  std::string why_lossy;     ///< Empty unless it would lose accepted jobs.
  std::uint64_t memory = 0;  ///< Its `maxmemory`, or else its machine's; 0 if it does not say.
};

}  // namespace lambert::server::redis
