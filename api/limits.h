#pragma once

#include <cstdint>
#include <functional>

namespace lambert {

/// How much one job may ask for. Each is checked before the memory for it is taken.
struct Limits {
  std::uint64_t body_bytes = std::uint64_t{256} << 20;
  int nesting = 64;
  std::uint64_t pixels = std::uint64_t{8192} * 8192;  ///< Of a view or a texture.
  int views = 1000;
  std::uint64_t triangles = 20'000'000;  ///< After instancing.
  int lights = 1000;
  std::uint64_t output_bytes = std::uint64_t{4} << 30;

  /// If set, it hears how much the job's models and textures will hold in all, before each is
  /// unpacked. It may throw: a small file can unpack to more than a server can spare.
  const std::function<void(std::uint64_t bytes)>* reserve_memory = nullptr;
};

}  // namespace lambert
