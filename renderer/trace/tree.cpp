#include "renderer/trace/tree.h"

#include <tbb/concurrent_vector.h>

#include <algorithm>

#include "renderer/base/parallel.h"
#include "renderer/trace/split.h"

namespace lambert {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(Buffer<TreeItem>& items, std::uint32_t leaf_size, const Control& control)
      : items_(items), leaf_size_(leaf_size), control_(control) {}

  Tree build() {
    const Cluster all(items_);
    build_node(all, 0);
    const QuadBox& box = all.box;
    std::vector<Node> nodes;
    reserve_large(nodes, nodes_.size()).assign(nodes_.begin(), nodes_.end());
    return {std::move(nodes),
            {box.low[0], box.low[1], box.low[2]},
            {box.high[0], box.high[1], box.high[2]}};
  }

 private:
  struct Children {
    std::array<Cluster, node_width> clusters;
    int count = 0;
  };

  /// How much a child wants to be split within its parent; not at all if it is negative.
  float urge(const Cluster& child, const Cluster& parent, bool evenly) const {
    const std::size_t size = child.items.size();
    // A child that can fill a node of leaves is left for that node: nodes of two or three children
    // would cost as much to store and to test as full ones.
    const std::size_t fills_a_node =
        std::max<std::size_t>(node_width, std::size_t{11} * leaf_size_);
    if (parent.items.size() > fills_a_node) {
      if (size <= fills_a_node) return -1;
      return evenly ? static_cast<float>(size) : child.area();
    }
    if (size > leaf_size_) return parent.area() + static_cast<float>(size);
    // Spare places go to the walls of a room and the like, which are best apart.
    return size > 2 && child.area() > parent.area() / 3 ? child.area() : -1;
  }

  Children divide(const Cluster& cluster, int depth) const {
    // Even splits from half the greatest depth on keep any input within it.
    const bool evenly = depth >= Tree::max_depth / 2;
    Children children{{cluster}, 1};
    std::array<float, node_width> urges{urge(cluster, cluster, evenly)};
    for (; children.count < node_width; ++children.count) {
      const auto index =
          std::max_element(urges.begin(), urges.begin() + children.count) - urges.begin();
      if (!(urges[index] >= 0)) break;
      Cluster& chosen = children.clusters[index];
      Cluster& added = children.clusters[children.count];
      if (chosen.items.size() > 65536) control_.check();
      std::tie(chosen, added) = evenly ? split_evenly(chosen) : split_by_area(chosen);
      urges[index] = urge(chosen, cluster, evenly);
      urges[children.count] = urge(added, cluster, evenly);
    }
    return children;
  }

  Child build_node(const Cluster& cluster, int depth) {
    const auto place = nodes_.grow_by(1);
    Node& node = *place;
    const Children children = divide(cluster, depth);
    for (int k = 0; k < node_width; ++k) {
      const QuadBox& box = children.clusters[k].box;
      for (int axis = 0; axis < 3; ++axis) {
        node.bounds[Node::low + axis][k] = box.low[axis];
        node.bounds[Node::high + axis][k] = box.high[axis];
      }
    }
    const auto build_child = [&](std::size_t k) {
      const std::span items = children.clusters[k].items;
      node.children[k] = items.size() <= leaf_size_
                             ? Child::of_items(items.data() - items_.data(), items.size())
                             : build_node(children.clusters[k], depth + 1);
    };
    if (cluster.items.size() > 2048) {
      parallel_tasks(children.count, control_, build_child);
    } else {
      for (int k = 0; k < children.count; ++k) build_child(k);
    }
    return Child::of_node(place - nodes_.begin());
  }

  Buffer<TreeItem>& items_;
  std::uint32_t leaf_size_;
  const Control& control_;
  tbb::concurrent_vector<Node> nodes_;
};

}  // namespace

Tree build_tree(Buffer<TreeItem>& items, std::uint32_t leaf_size, const Control& control) {
  return items.empty() ? Tree{} : TreeBuilder(items, leaf_size, control).build();
}

}  // namespace lambert
