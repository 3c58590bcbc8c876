#pragma once

#include <cstdint>

namespace lambert::server {

/// Short and long work have separate workers, queues and memory, so neither waits for the other.
enum class Lane { quick, slow };

/// What a piece of work must be given before it starts.
struct Needs {
  Lane lane = Lane::quick;
  std::uint64_t memory = 0;
};

}  // namespace lambert::server
