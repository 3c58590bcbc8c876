#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec3.hpp>
#include <limits>

// Work moves between the stages of a renderer in batches of 256 samples, one array for each
// quantity. Batches are the same on every processor; only the number of lanes that a kernel takes
// from them at a time differs.

namespace lambert {

inline constexpr int block_size = 16;  ///< 4×4 samples: the widest vector.
inline constexpr int blocks_per_batch = 16;
inline constexpr int batch_size = block_size * blocks_per_batch;

/// One bit for each block of a batch. Stages skip the blocks whose bit is clear.
using Blocks = std::uint32_t;
inline constexpr Blocks all_blocks = (1U << blocks_per_batch) - 1;
constexpr Blocks block_of(unsigned sample) { return 1U << (sample / block_size); }

/// The extra block keeps neighbouring columns out of each other's cache sets.
template <class T>
struct alignas(64) Column : std::array<T, batch_size + block_size> {};
using Column3 = std::array<Column<float>, 3>;

inline glm::vec3 sample_of(const Column3& columns, int i) {
  return {columns[0][i], columns[1][i], columns[2][i]};
}

inline void set_sample(Column3& columns, int i, const glm::vec3& value) {
  for (int axis = 0; axis < 3; ++axis) columns[axis][i] = value[axis];
}

/// Removes the lowest set bit from `bits`, and returns its place.
inline int take_lowest(std::uint32_t& bits) {
  const int place = __builtin_ctz(bits);
  bits &= bits - 1;
  return place;
}

/// One bit for each sample of a batch.
struct SampleSet {
  std::array<std::uint16_t, blocks_per_batch> bits{};
  Blocks blocks = 0;

  /// Bit k of `lanes` stands for sample `first + k`.
  void add(unsigned first, std::uint32_t lanes) {
    bits[first / block_size] |= lanes << (first % block_size);
    blocks |= static_cast<Blocks>(lanes != 0) << (first / block_size);
  }
  bool has(unsigned sample) const { return (from(sample) & 1) != 0; }
  std::uint32_t from(unsigned first) const {
    return bits[first / block_size] >> (first % block_size);
  }
  int count() const {
    int total = 0;
    for (const auto word : std::bit_cast<std::array<std::uint64_t, 4>>(bits)) {
      total += std::popcount(word);
    }
    return total;
  }
};

template <class Visit>
void for_each_sample(const SampleSet& samples, Visit visit) {
  for (Blocks blocks = samples.blocks; blocks != 0;) {
    const int block = take_lowest(blocks);
    for (std::uint32_t rest = samples.bits[block]; rest != 0;) {
      visit(block * block_size + take_lowest(rest));
    }
  }
}

/// Farther than anything in render space, yet safe to square.
inline constexpr float unlimited = 1e17F;
inline constexpr float no_ray = -1;
/// The reach of a shadow ray that ends at its target, which may sit exactly on a ceiling.
inline constexpr float short_of_target = 1 - 0x1p-16F;

enum class RayKind { camera, shadow, bounce };

/// Ray i is origin + t·direction, for `start` < t ≤ reach.
struct Rays {
  RayKind kind;
  Blocks blocks;
  float start;
  Column3 origin;
  Column3 direction;
  Column<float> reach;  ///< `no_ray` where a sample has none.
};

inline constexpr std::int32_t no_hit = std::numeric_limits<std::int32_t>::max();

/// Hits this close in relative distance are a tie, and the earlier primitive wins. Coplanar faces
/// differ by a few roundings, and would otherwise speckle.
inline constexpr float tie_margin = 0x1p-20F;

/// What each ray met.
struct Hits {
  Column<float> distance;          ///< The ray's t.
  Column<std::int32_t> primitive;  ///< Numbered through the whole World, or `no_hit`.
};

}  // namespace lambert
