#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "renderer/base/huge_pages.h"
#include "renderer/base/parallel.h"
#include "renderer/scene/mesh.h"

// Makes a mesh of loose triangles, in which corners at one position share a vertex. Vertices are
// numbered as they first appear, however the work is divided.
//
// Neighbours in space are mostly neighbours in the file. So each run of triangles is first welded
// by itself, in parallel and within the processor's cache, and only what is left, about a fifth,
// goes through one large table.

namespace lambert::importer {

/// Drawn at random, so that no file can be made to fill one corner of a table.
inline const std::array<std::uint64_t, 6>& hash_factors() {
  static const std::array<std::uint64_t, 6> factors = [] {
    std::mt19937_64 random(std::random_device{}());
    return std::array{random(), random(), random(), random(), random(), random()};
  }();
  return factors;
}

/// Numbers distinct positions, told apart by their bits, with an open hash table.
template <class Position>
class PositionNumbers {
 public:
  explicit PositionNumbers(std::size_t most)
      : number_mask_(static_cast<std::uint32_t>(std::bit_ceil(most + most / 2 + 2) - 1)),
        shift_(64 - std::popcount(number_mask_)) {
    resize_large(slots_, std::size_t{number_mask_} + 1);
  }

  /// `distinct` holds the positions so far, and gains `position` if it is new.
  template <class Stored>
  std::uint32_t number(const Position& position, std::vector<Stored>& distinct) {
    const std::uint64_t hash = hash_of(position);
    const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~number_mask_;
    for (std::size_t slot = hash >> shift_;; slot = (slot + 1) & number_mask_) {
      std::uint32_t& entry = slots_[slot];
      if (entry == 0) {
        distinct.emplace_back(position);
        entry = tag | static_cast<std::uint32_t>(distinct.size());
      } else if ((entry & ~number_mask_) != tag ||
                 !same_bits(distinct[(entry & number_mask_) - 1], position)) {
        continue;
      }
      return (entry & number_mask_) - 1;
    }
  }

  /// Where `number` will look first.
  const void* first_slot(const Position& position) const {
    return &slots_[hash_of(position) >> shift_];
  }

 private:
  static auto words_of(const Position& position) {
    return std::bit_cast<std::array<std::uint32_t, sizeof(Position) / 4>>(position);
  }

  /// Comparing whole arrays would pass them through memory, which doubles the time to weld.
  static bool same_bits(const Position& a, const Position& b) {
    using Bits = std::conditional_t<sizeof(a.x) == 4, std::uint32_t, std::uint64_t>;
    const auto same = [](auto u, auto v) {
      return std::bit_cast<Bits>(u) == std::bit_cast<Bits>(v);
    };
    return same(a.x, b.x) && same(a.y, b.y) && same(a.z, b.z);
  }

  std::uint64_t hash_of(const Position& position) const {
    const auto words = words_of(position);
    std::uint64_t sum = 0;
#pragma GCC unroll 6
    for (std::size_t i = 0; i < words.size(); ++i) sum += factors_[i] * words[i];
    return (sum ^ (sum >> 32)) * 0x9E3779B97F4A7C15;
  }

  std::array<std::uint64_t, 6> factors_ = hash_factors();
  std::uint32_t number_mask_;
  int shift_;
  /// A number from 1, under more bits of its hash that spare most looks at other positions.
  std::vector<std::uint32_t> slots_;
};

template <class Position>
struct WeldedRun {
  std::size_t corner_count = 0;
  std::vector<Position> distinct{};
};

/// Fills `corners` with places in the result's `distinct`.
template <class PositionOf>
auto weld_run(std::span<std::uint32_t> corners, PositionOf position_of) {
  using Position = decltype(position_of(0));
  PositionNumbers<Position> numbers(corners.size());
  WeldedRun<Position> run{corners.size()};
  run.distinct.reserve(corners.size() / 4);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    // Adding zero turns −0 into +0.
    corners[i] = numbers.number(position_of(i) + Position(0), run.distinct);
  }
  return run;
}

/// `mesh.corners` holds the runs' corners one after another. They become indices of its vertices.
template <class Position>
void join_runs(const std::vector<WeldedRun<Position>>& runs, Mesh& mesh, const Control& control) {
  std::vector<std::size_t> first_distinct{0};
  std::vector<std::size_t> first_corner{0};
  for (const WeldedRun<Position>& run : runs) {
    first_distinct.push_back(first_distinct.back() + run.distinct.size());
    first_corner.push_back(first_corner.back() + run.corner_count);
  }
  PositionNumbers<Position> numbers(first_distinct.back());
  std::vector<std::uint32_t> vertex_of;
  reserve_large(vertex_of, first_distinct.back());
  reserve_large(mesh.vertices, first_distinct.back());
  for (const WeldedRun<Position>& run : runs) {
    control.check();
    for (std::size_t i = 0; i < run.distinct.size(); ++i) {
      if (i + 16 < run.distinct.size())
        __builtin_prefetch(numbers.first_slot(run.distinct[i + 16]));
      vertex_of.push_back(numbers.number(run.distinct[i], mesh.vertices));
    }
  }

  parallel_tasks(runs.size(), control, [&](std::size_t run) {
    const std::span of_run = std::span(vertex_of).subspan(first_distinct[run]);
    for (auto& corner :
         std::span(mesh.corners).subspan(first_corner[run], runs[run].corner_count)) {
      corner = of_run[corner];
    }
  });
}

}  // namespace lambert::importer
