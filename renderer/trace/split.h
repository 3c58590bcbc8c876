#pragma once

#include <span>
#include <utility>

#include "renderer/trace/tree.h"

namespace lambert {

struct QuadBox {
  Quad low = quad_of(1e30F);
  Quad high = quad_of(-1e30F);

  void add(Quad other_low, Quad other_high) {
    low = min(low, other_low);
    high = max(high, other_high);
  }
};

/// Half the surface of a box of this size: proportional to the chance that a ray meets it.
inline float half_area(Quad size) { return size[0] * (size[1] + size[2]) + size[1] * size[2]; }

/// Items that are to share a subtree.
struct Cluster {
  Cluster() = default;
  explicit Cluster(std::span<TreeItem> members);

  float area() const { return half_area(box.high - box.low); }

  std::span<TreeItem> items;
  QuadBox box;
  QuadBox centers;      ///< Of the items, doubled.
  Quad largest_item{};  ///< Along each axis.
};

/// Cuts a cluster of two or more in two, where a ray can expect the least work (Wald, "On fast
/// Construction of SAH-based Bounding Volume Hierarchies", 2007).
std::pair<Cluster, Cluster> split_by_area(const Cluster& cluster);

/// Into halves as they come, which always makes progress.
std::pair<Cluster, Cluster> split_evenly(const Cluster& cluster);

}  // namespace lambert
