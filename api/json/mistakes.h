#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/error.h"

namespace lambert {

/// Gathers what is wrong with a scene, so that its author can fix it all in one go.
class Mistakes {
 public:
  static constexpr std::size_t cap = 50;

  /// Throws them all on reaching the cap.
  void add(std::string pointer, std::string detail);
  void throw_if_any() const;

 private:
  std::vector<Mistake> list_;
};

/// Ends the job at once, for a single mistake.
[[noreturn]] void refuse(InputError::Kind kind, const std::string& pointer,
                         const std::string& detail);

/// Ends the job at once if there are more `things` than their limit.
void refuse_over(const std::string& pointer, std::uint64_t count, std::uint64_t limit,
                 std::string_view things);

}  // namespace lambert
