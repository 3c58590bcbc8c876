#pragma once

#include <array>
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
  using Side = std::array<std::array<float, node_width>, 3>;  ///< By axis, then by child.
  Side low;
  Side high;
  std::array<Child, node_width> children;
};

/// A bounding volume hierarchy. Its root is node 0, unless it is empty.
struct Tree {
  static constexpr int max_depth = 40;

  std::vector<Node> nodes;
  std::array<float, 3> low{};
  std::array<float, 3> high{};
};

/// Something to be put in a tree.
struct TreeItem {
  Quad low;  ///< Its fourth number holds the id's bits.
  Quad high;

  std::int32_t id() const { return reinterpret_cast<IntQuad>(low)[3] & ~normal_float; }
  void set_id(std::int32_t id) {
    auto bits = reinterpret_cast<IntQuad>(low);
    bits[3] = id | normal_float;
    low = reinterpret_cast<Quad>(bits);
  }

 private:
  /// Arithmetic on subnormal numbers is slow on some processors.
  static constexpr std::int32_t normal_float = 1 << 30;
};

/// Builds a tree by the surface area heuristic, and leaves the items in the order of its leaves.
/// Its shape does not depend on the threads.
Tree build_tree(Buffer<TreeItem>& items, std::uint32_t leaf_size, const Control& control);

}  // namespace lambert
