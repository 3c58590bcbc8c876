#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include "renderer/base/buffer.h"
#include "renderer/base/parallel.h"
#include "renderer/scene/mesh.h"

namespace lambert::importer {

/// Numbers distinct positions in the order in which they first come, with an open hash table.
template <class Position>
class PositionNumbers {
 public:
  explicit PositionNumbers(std::size_t most)
      : slots_(std::bit_ceil(most + most / 2 + 2), unused),
        shift_(64 - std::countr_zero(slots_.size())) {}

  /// `distinct` holds the positions so far, and gains `position` if it is new.
  template <class List>
  std::uint32_t number(const Position& position, List& distinct) {
    for (std::size_t slot = first_slot(position);; slot = (slot + 1) & (slots_.size() - 1)) {
      std::uint32_t& known = slots_[slot];
      if (known == unused) {
        known = static_cast<std::uint32_t>(distinct.size());
        distinct.emplace_back(position);
        return known;
      }
      if (distinct[known] == typename List::value_type(position)) return known;
    }
  }

  void prefetch(const Position& position) const {
    __builtin_prefetch(&slots_[first_slot(position)]);
  }

 private:
  static constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();

  std::size_t first_slot(const Position& position) const {
    // Adding zero turns −0 into +0. Folding lets round numbers, whose low bits are all zero,
    // differ.
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number + 0.0); };
    const std::uint64_t mixed = bits(position.x) ^ std::rotr(bits(position.y), 21) * 3 ^
                                std::rotr(bits(position.z), 42) * 5;
    return ((mixed ^ (mixed >> 32)) * 0x9E3779B97F4A7C15) >> shift_;
  }

  std::vector<std::uint32_t> slots_;
  int shift_;
};

/// Makes a mesh of loose triangles, in which corners at one position share a vertex. Vertices are
/// numbered as they first appear. `position_of(corner)` must be finite.
///
/// Neighbours in space are mostly neighbours in the file. So each run of triangles is first welded
/// by itself, in parallel and within the processor's cache, and only what is left, about a fifth,
/// goes through one large table.
template <class PositionOf>
Mesh weld(std::size_t corner_count, const Control& control, PositionOf position_of) {
  using Position = decltype(position_of(0));
  struct Run {
    std::vector<Position> distinct;
    std::vector<std::uint32_t> vertex_of;
  };
  constexpr std::size_t run_corners = std::size_t{3} * 3600;
  std::vector<Run> runs((corner_count + run_corners - 1) / run_corners);
  Mesh mesh;
  mesh.corners.resize(corner_count);

  parallel_ranges(corner_count, run_corners, control, [&](std::size_t begin, std::size_t end) {
    PositionNumbers<Position> numbers(2 * (end - begin));
    std::vector<Position> distinct;
    distinct.reserve(end - begin);
    for (std::size_t i = begin; i < end; ++i) {
      mesh.corners[i] = numbers.number(position_of(i), distinct);
    }
    runs[begin / run_corners].distinct.assign(distinct.begin(), distinct.end());
  });

  std::size_t most_vertices = 0;
  for (const Run& run : runs) most_vertices += run.distinct.size();
  PositionNumbers<Position> numbers(most_vertices);
  mesh.vertices.reserve(most_vertices);
  for (Run& run : runs) {
    control.check();
    const std::vector<Position> distinct = std::move(run.distinct);
    run.vertex_of.resize(distinct.size());
    for (std::size_t i = 0; i < distinct.size(); ++i) {
      numbers.prefetch(distinct[std::min(i + 16, distinct.size() - 1)]);
      run.vertex_of[i] = numbers.number(distinct[i], mesh.vertices);
    }
  }

  parallel_ranges(corner_count, run_corners, control, [&](std::size_t begin, std::size_t end) {
    const Run& run = runs[begin / run_corners];
    for (std::size_t i = begin; i < end; ++i) mesh.corners[i] = run.vertex_of[mesh.corners[i]];
  });
  return mesh;
}

}  // namespace lambert::importer
