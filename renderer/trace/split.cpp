#include "renderer/trace/split.h"

#include <algorithm>
#include <limits>

namespace lambert {
namespace {

using Halves = std::pair<Cluster, Cluster>;

Halves split_at(const Cluster& cluster, std::size_t count) {
  if (count == 0 || count == cluster.items.size()) return split_evenly(cluster);
  return {Cluster(cluster.items.first(count)), Cluster(cluster.items.subspan(count))};
}

/// Swaps every item, since a branch on `goes_first` would be a coin toss.
template <class Test>
std::size_t partition(std::span<TreeItem> items, Test goes_first) {
  std::size_t count = 0;
  for (TreeItem& place : items) {
    const bool first = goes_first(place);
    std::swap(place, items[count]);
    count += static_cast<std::size_t>(first);
  }
  return count;
}

struct Cut {
  float cost = std::numeric_limits<float>::infinity();
  int axis = 0;
  float at = 0;  ///< Doubled, like the centres.
};

/// Sorts a sample of the items into slabs along each axis, and prices each cut between two slabs.
template <int slab_count>
Cut cheapest_cut(const Cluster& cluster, std::size_t stride) {
  struct Slab {
    QuadBox box;
    float count = 0;
  };
  std::array<std::array<Slab, slab_count>, 3> slabs{};
  const Quad width =
      max(cluster.centers.high - cluster.centers.low, quad_of(1e-30F)) / quad_of(slab_count);
  const Quad per_width = 1 / width;
  for (std::size_t i = 0; i < cluster.items.size(); i += stride) {
    const TreeItem& item = cluster.items[i];
    const Quad place = (item.low + item.high - cluster.centers.low) * per_width;
    const IntQuad index =
        __builtin_convertvector(min(max(place, quad_of(0)), quad_of(slab_count - 1)), IntQuad);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      slabs[axis][index[axis]].box.add(item.low, item.high);
      slabs[axis][index[axis]].count += 1;
    }
  }

  // The first and last slabs are not empty unless the sample missed them, or the axis has no width;
  // an empty side's box is inside out, and its cost NaN, which is never the cheapest.
  const auto grow = [](Slab& side, const Slab& slab) {
    side.box.add(slab.box.low, slab.box.high);
    side.count += slab.count;
    return half_area(side.box.high - side.box.low) * side.count;
  };
  Cut best;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, slab_count> cost_above{};
    Slab above;
    for (int i = slab_count - 1; i > 0; --i) cost_above[i] = grow(above, slabs[axis][i]);
    Slab below;
    for (int i = 1; i < slab_count; ++i) {
      const float cost = grow(below, slabs[axis][i - 1]) + cost_above[i];
      if (cost < best.cost) {
        best = {cost, axis, cluster.centers.low[axis] + width[axis] * static_cast<float>(i)};
      }
    }
  }
  return best;
}

/// Good enough for the last cut or two, which are most of them.
Cut cut_longest_side(const Cluster& cluster) {
  const Quad size = cluster.centers.high - cluster.centers.low;
  int axis = static_cast<int>(size[1] > size[0]);
  axis = size[2] > std::max(size[0], size[1]) ? 2 : axis;
  return {0, axis, (cluster.centers.low[axis] + cluster.centers.high[axis]) / 2};
}

Cut choose_cut(const Cluster& cluster) {
  const std::size_t count = cluster.items.size();
  if (count <= 8) return cut_longest_side(cluster);
  if (count <= 24) return cheapest_cut<4>(cluster, 1);
  if (count <= 256) return cheapest_cut<8>(cluster, 1 + count / 48);
  // An odd stride does not fall in step with the rows of a grid.
  const Cut sampled = cheapest_cut<16>(cluster, std::min<std::size_t>(count / 128, 64) | 1);
  return sampled.cost < std::numeric_limits<float>::infinity() ? sampled
                                                               : cheapest_cut<16>(cluster, 1);
}

}  // namespace

Cluster::Cluster(std::span<TreeItem> members) : items(members) {
  QuadBox all;
  QuadBox middles;
  Quad longest = quad_of(0);
  for (const TreeItem& item : members) {
    all.add(item.low, item.high);
    middles.add(item.low + item.high, item.low + item.high);
    longest = max(longest, item.high - item.low);
  }
  box = all;
  centers = middles;
  largest_item = longest;
}

Halves split_by_area(const Cluster& cluster) {
  // A floor under a fine mesh would swell every box that it falls into, wherever its centre lies.
  if (cluster.items.size() > 64 && half_area(cluster.largest_item) > cluster.area() / 4) {
    const float large = cluster.area() / 16;
    const auto is_large = [large](const TreeItem& item) {
      return half_area(item.high - item.low) > large;
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(cluster.items, is_large));
    if (count > 0 && count < cluster.items.size() / 4) {
      return split_at(cluster, partition(cluster.items, is_large));
    }
  }
  const Cut cut = choose_cut(cluster);
  return split_at(cluster, partition(cluster.items, [cut](const TreeItem& item) {
                    return item.doubled_center(cut.axis) < cut.at;
                  }));
}

Halves split_evenly(const Cluster& cluster) { return split_at(cluster, cluster.items.size() / 2); }

}  // namespace lambert
