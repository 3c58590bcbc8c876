#pragma once

#include <cstdint>
#include <string_view>

namespace lambert::server {

/// Short and long work have separate workers, queues and memory, so neither waits for the other.
enum class Lane { quick, slow };

inline std::string_view name_of(Lane lane) { return lane == Lane::quick ? "quick" : "slow"; }

/// What a piece of work must be given before it starts.
struct Needs {
  Lane lane = Lane::quick;
  std::uint64_t memory = 0;
};

}  // namespace lambert::server
