#include "renderer/trace/tree.h"

#include <tbb/concurrent_vector.h>

#include <algorithm>

#include "renderer/base/parallel.h"
#include "renderer/trace/split.h"

namespace lambert {
namespace {

int most_urgent(const std::array<float, node_width>& urges, int count) {
  int best = 0;
  float most = urges[0];
  for (int k = 1; k < count; ++k) {
    best = urges[k] > most ? k : best;
    most = std::max(most, urges[k]);
  }
  return best;
}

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
    static const Children none;  // Quicker to copy than to construct.
    Children children = none;
    if (leaf_size_ == 1 && cluster.items.size() <= node_width) {
      for (TreeItem& item : cluster.items)
        children.clusters[children.count++] = Cluster({&item, 1});
      return children;
    }
    children.clusters[children.count++] = cluster;
    std::array<float, node_width> urges{urge(cluster, cluster, evenly)};
    const auto split = [&](int chosen, int added) {
      std::array<Cluster, node_width>& all = children.clusters;
      std::tie(all[chosen], all[added]) =
          evenly ? split_evenly(all[chosen]) : split_by_area(all[chosen]);
      urges[chosen] = urge(all[chosen], cluster, evenly);
      urges[added] = urge(all[added], cluster, evenly);
    };
    const bool large = cluster.items.size() > 16384;
    while (children.count < node_width) {
      const int first = most_urgent(urges, children.count);
      const float most = urges[first];
      if (!(most >= 0)) break;
      if (!large) {
        split(first, children.count++);
        continue;
      }
      // Those that are nearly as urgent would be next, and give the other threads work.
      std::vector<int> chosen;
      for (int next = first;
           children.count + std::ssize(chosen) < node_width && urges[next] >= most * 0.6F;
           next = most_urgent(urges, children.count)) {
        chosen.push_back(next);
        urges[next] = -1;
      }
      parallel_tasks(chosen.size(), control_, [&](std::size_t k) {
        split(chosen[k], children.count + static_cast<int>(k));
      });
      children.count += static_cast<int>(chosen.size());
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
