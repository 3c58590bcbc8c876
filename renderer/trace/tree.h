#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "renderer/base/buffer.h"
#include "renderer/base/control.h"

#include "renderer/simd/quad.h"

namespace lambert {

/// A node, or a run of a tree's items.
class Child {
 public:
  Child() = default;
  static Child of_node(std::uint32_t index) { return Child(index << 5); }
  static Child of_items(std::uint32_t first, std::uint32_t count) {
    return Child(first << 5 | count);
  }

  static constexpr std::int32_t count_bits = 31;

  bool is_leaf() const { return count() > 0; }
  std::uint32_t index() const { return bits_ >> 5; }
  int count() const { return static_cast<int>(bits_ & count_bits); }

 private:
  explicit Child(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

inline constexpr int node_width = 16;

/// The boxes of sixteen children, side by side so that one vector tests them all. An unused place
/// has a box turned inside out, which nothing meets.
struct alignas(64) Node {
  static constexpr int low = 0;
  static constexpr int high = 3;
  /// `bounds[low + axis][child]`, and likewise for `high`.
  std::array<std::array<float, node_width>, 6> bounds;
  std::array<Child, node_width> children;
};

/// A bounding volume hierarchy. Its root is node 0, unless it is empty.
struct Tree {
  static constexpr int max_depth = 40;

  std::vector<Node> nodes;
  std::array<float, 3> low{};
  std::array<float, 3> high{};
};

// An integer that is kept among floats passes through their arithmetic as junk in a spare lane. A
// high bit keeps it from being a subnormal number there, which is slow.
inline float tagged(std::int32_t number) { return std::bit_cast<float>(number | 1 << 30); }
inline std::int32_t untagged(float tag) { return std::bit_cast<std::int32_t>(tag) & ~(1 << 30); }

/// Something to be put in a tree.
struct TreeItem {
  Quad low;  ///< Its fourth number holds the id.
  Quad high;

  /// Indexing a Quad by a variable would first copy it to the stack.
  float doubled_center(int axis) const {
    return reinterpret_cast<const float*>(&low)[axis] + reinterpret_cast<const float*>(&high)[axis];
  }
  std::int32_t id() const { return untagged(low[3]); }
  void set_id(std::int32_t id) { low[3] = tagged(id); }
};

/// Builds a tree by the surface area heuristic, and leaves the items in the order of its leaves.
/// Its shape does not depend on the threads.
Tree build_tree(Buffer<TreeItem>& items, std::uint32_t leaf_size, const Control& control);

}  // namespace lambert
