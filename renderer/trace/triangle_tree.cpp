#include "renderer/trace/triangle_tree.h"

#include <algorithm>
#include <bit>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

Buffer<TreeItem> box_triangles(std::span<const TriangleSource> sources, const Control& control) {
  std::vector<std::size_t> starts{0};
  for (const TriangleSource& source : sources) {
    starts.push_back(starts.back() + source.mesh->triangles.size());
  }
  Buffer<TreeItem> items(starts.back());
  parallel_ranges(items.size(), 8192, control, [&](std::size_t first, std::size_t end) {
    std::size_t source = std::ranges::upper_bound(starts, first) - starts.begin() - 1;
    for (std::size_t i = first; i < end; ++i) {
      while (i >= starts[source + 1]) ++source;
      const TriangleMesh& mesh = *sources[source].mesh;
      const auto own = static_cast<std::int32_t>(i - starts[source]);
      const auto corner = [&](int k) {
        return load_quad(&mesh.positions[mesh.triangles[own][k]].x);
      };
      TreeItem item{min(min(corner(0), corner(1)), corner(2)),
                    max(max(corner(0), corner(1)), corner(2))};
      item.high[3] = 0;
      item.set_id(sources[source].first_primitive + own);
      items[i] = item;
    }
  });
  return items;
}

const TriangleSource* source_of(std::int32_t primitive, std::span<const TriangleSource> sources,
                                const TriangleSource* guess) {
  if (static_cast<std::size_t>(primitive - guess->first_primitive) < guess->mesh->triangles.size())
    return guess;
  return &*std::prev(
      std::ranges::upper_bound(sources, primitive, {}, &TriangleSource::first_primitive));
}

/// Writes one triangle into a leaf, whose rows are `stride` apart.
void write_triangle(const TriangleSource& source, std::int32_t primitive, float* column,
                    std::ptrdiff_t stride) {
  const glm::uvec3& vertices = source.mesh->triangles[primitive - source.first_primitive];
  const std::array corners{source.mesh->positions[vertices.x], source.mesh->positions[vertices.y],
                           source.mesh->positions[vertices.z]};
  const auto after = [&](int i, int j) {
    const glm::vec3& a = corners[i];
    const glm::vec3& b = corners[j];
    // By x, then y, then z, without a branch.
    const auto order = [](float p, float q) {
      return static_cast<int>(p > q) - static_cast<int>(p < q);
    };
    return static_cast<int>(4 * order(a.x, b.x) + 2 * order(a.y, b.y) + order(a.z, b.z) > 0);
  };
  const int ab = after(0, 1);
  const int ac = after(0, 2);
  const int bc = after(1, 2);
  const std::array rank{ab + ac, 1 - ab + bc, 2 - ac - bc};
#pragma GCC unroll 3
  for (int k = 0; k < 3; ++k) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      column[TriangleLeaf::coordinate_row(rank[k], axis) * stride] = corners[k][axis];
    }
  }
  // Each pair that changed places reverses the winding.
  const int clockwise = (ab + ac + bc + (source.flipped ? 1 : 0)) % 2;
  column[TriangleLeaf::label_row * stride] = tagged(2 * primitive + clockwise);
}

/// Lists the triangles first, so that no branch holds up the fetching of their corners.
void write_leaves(const Node& node, const Buffer<std::int32_t>& order,
                  std::span<const TriangleSource> sources, Buffer<float>& leaves) {
  struct Place {
    Child leaf;
    int column;
  };
  constexpr int capacity = TriangleLeaf::capacity;
  std::array<Place, std::size_t{node_width} * capacity> places;
  std::size_t count = 0;
  for (const Child child : node.children) {
#pragma GCC unroll 4
    for (int k = 0; k < capacity; ++k) places[count + k] = {child, k};
    count += child.count();
  }
  const TriangleSource* source = sources.data();
  for (const auto& [leaf, column] : std::span(places.data(), count)) {
    const std::int32_t primitive = order[leaf.index() + column];
    source = source_of(primitive, sources, source);
    prefetch(&source->mesh->triangles[primitive - source->first_primitive]);
  }
  for (const auto& [leaf, column] : std::span(places.data(), count)) {
    const std::int32_t primitive = order[leaf.index() + column];
    source = source_of(primitive, sources, source);
    write_triangle(*source, primitive, &leaves[leaf.index() * TriangleLeaf::words + column],
                   leaf.count());
  }
}

}  // namespace

TriangleTree build_triangle_tree(std::span<const TriangleSource> sources, const Control& control) {
  Buffer<TreeItem> items = box_triangles(sources, control);
  TriangleTree result{build_tree(items, TriangleLeaf::capacity, control), {}};

  // The boxes go before the leaves come, which lowers the peak of memory.
  Buffer<std::int32_t> order(items.size());
  parallel_each(order.size(), control, [&](std::size_t i) { order[i] = items[i].id(); });
  items = Buffer<TreeItem>();

  result.leaves.resize(order.size() * TriangleLeaf::words);
  const std::vector<Node>& nodes = result.tree.nodes;
  parallel_ranges(nodes.size(), 64, control, [&](std::size_t first, std::size_t end) {
    for (std::size_t node = first; node < end; ++node)
      write_leaves(nodes[node], order, sources, result.leaves);
  });
  return result;
}

}  // namespace lambert
